import type { Event } from '../scenarios/event';
import type { Steering } from '../scenarios/play';
import type { Simulator } from '../scenarios/simulator';

/** One way to play a deploy and the event after it. */
export interface Plan {
  readonly seeks: 'success' | 'failure' | 'either';
  /** Plans of one name share their deploy, whatever the event. */
  readonly name?: string;
  /** The event with one of its nodes picked, where it matters which. */
  readonly target?: Event;
  /** Asked before the deploy is set up. */
  readonly isPromising?: () => boolean;
  /** Undefined if it turns out not to be worth playing. */
  readonly deploy: (simulator: Simulator) => Steering | undefined;
  readonly event: (simulator: Simulator) => Steering;
}
