import { cached } from '../../kube/collections';
import { parseQuantity } from '../../kube/quantity';
import type { ContainerData, PodSpecData } from '../input/schema';

/** Amounts as the scheduler counts them: thousandths of a CPU, and whole units of everything else. */
export type Amounts = ReadonlyMap<string, number>;

export interface HostPort {
  readonly port: number;
  readonly protocol: string;
  readonly address: string;
}

export type Quantities = Readonly<Record<string, string | number>>;
type Footprint = Pick<PodSpecData, 'containers' | 'initContainers' | 'resources' | 'overhead' | 'hostNetwork'>;

const ANY_ADDRESS = '0.0.0.0';
const MILLI = 1_000_000n;
/** A dump repeats a few quantities many times over. */
const parsed = new Map<unknown, bigint>();

export function amountsOf(quantities: Quantities): Amounts {
  return roundUp(thousandths(quantities));
}

/** The sum of a pod's limits, which only a quota reads. */
export function limitsOf(spec: Footprint): Amounts {
  const asRequests = ({ resources, ...container }: ContainerData): ContainerData => ({
    ...container,
    resources: { requests: resources?.limits },
  });
  return requestsOf({
    containers: spec.containers?.map(asRequests),
    initContainers: spec.initContainers?.map(asRequests),
    resources: { requests: spec.resources?.limits },
  });
}

/** Adds `times` the amounts to a total. */
export function addAmounts(total: Map<string, number>, amounts: Amounts, times = 1): void {
  for (const [resource, amount] of amounts) total.set(resource, times * amount + (total.get(resource) ?? 0));
}

/** An amount as a manifest would say it. */
export function formatAmount(resource: string, amount: number): string {
  if (resource.endsWith('cpu')) return amount % 1000 === 0 ? String(amount / 1000) : `${amount}m`;
  if (amount > 0 && amount % 2 ** 30 === 0) return `${amount / 2 ** 30}Gi`;
  return amount >= 2 ** 20 ? `${Math.round(amount / 2 ** 20)}Mi` : String(amount);
}

/** What a pod takes from its node, its own place in the node's pod count included. */
export function requestsOf(spec: Footprint): Amounts {
  const running = new Map<string, bigint>();
  const startup = new Map<string, bigint>();
  for (const container of spec.initContainers ?? []) {
    for (const [name, amount] of containerRequests(container)) {
      // A sidecar keeps running beside the init containers after it, and beside the main ones.
      const together = amount + (running.get(name) ?? 0n);
      if (isSidecar(container)) running.set(name, together);
      else if (together > (startup.get(name) ?? 0n)) startup.set(name, together);
    }
  }
  for (const container of spec.containers ?? []) add(running, containerRequests(container));
  for (const [name, amount] of startup) if (amount > (running.get(name) ?? 0n)) running.set(name, amount);
  for (const [name, amount] of thousandths(spec.resources?.limits)) cached(running, name, () => amount);
  for (const [name, amount] of thousandths(spec.resources?.requests)) running.set(name, amount);
  add(running, thousandths(spec.overhead));
  return roundUp(running).set('pods', 1);
}

export function hostPortsOf(spec: Footprint): HostPort[] {
  return [...(spec.containers ?? []), ...(spec.initContainers ?? []).filter(isSidecar)]
    .flatMap(({ ports = [] }) => ports)
    .flatMap(({ hostPort, containerPort, protocol, hostIP }) => {
      const port = hostPort || (spec.hostNetwork ? containerPort : undefined);
      return port ? [{ port, protocol: protocol || 'TCP', address: hostIP || ANY_ADDRESS }] : [];
    });
}

/** The first of `wanted` that one of `taken` is in the way of. */
export function clashingPort(wanted: readonly HostPort[], taken: readonly HostPort[]): HostPort | undefined {
  return wanted.find(({ port, protocol, address }) =>
    taken.some(
      (other) =>
        other.port === port &&
        other.protocol === protocol &&
        (other.address === address || other.address === ANY_ADDRESS || address === ANY_ADDRESS),
    ),
  );
}

function isSidecar({ restartPolicy }: ContainerData): boolean {
  return restartPolicy === 'Always';
}

function containerRequests({ resources }: ContainerData): Map<string, bigint> {
  return thousandths({ ...resources?.limits, ...resources?.requests });
}

// The API server rounds each quantity up to a thousandth.
function thousandths(quantities: Quantities = {}): Map<string, bigint> {
  const amounts = new Map<string, bigint>();
  for (const name in quantities) {
    const quantity = quantities[name];
    amounts.set(
      name,
      cached(parsed, quantity, () => ((parseQuantity(quantity) ?? 0n) + MILLI - 1n) / MILLI),
    );
  }
  return amounts;
}

function add(total: Map<string, bigint>, amounts: ReadonlyMap<string, bigint>): void {
  for (const [name, amount] of amounts) total.set(name, amount + (total.get(name) ?? 0n));
}

function roundUp(amounts: ReadonlyMap<string, bigint>): Map<string, number> {
  const rounded = new Map<string, number>();
  for (const [name, amount] of amounts) {
    if (amount > 0n) rounded.set(name, Number(name === 'cpu' ? amount : (amount + 999n) / 1000n));
  }
  return rounded;
}
