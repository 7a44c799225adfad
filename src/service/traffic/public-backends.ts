import { Chart } from 'cdk8s';
import type { IConstruct } from 'constructs';
import type { StringMap } from '../../kube/types';
import { Attachment } from '../../synth/attachment';
import type { Backend } from './hosts';

// A path may lead to the Service of another service, whose network policy must then let the ingress in.

export interface PublicBackend extends Backend {
  /** Labels of the Istio gateway pods that send the requests. */
  readonly gatewayPods: readonly StringMap[];
  readonly chart: Chart;
  readonly namespace: string | undefined;
}

const byApp = new Attachment<IConstruct, Map<string, PublicBackend[]>>();

export function recordPublicBackends(
  scope: IConstruct,
  namespace: string | undefined,
  backends: readonly Backend[],
  gatewayPods: readonly StringMap[],
): void {
  const chart = Chart.of(scope);
  const byService = byApp.get(scope.node.root) ?? new Map<string, PublicBackend[]>();
  byApp.set(scope.node.root, byService);
  for (const { service, port } of backends) {
    const recorded = byService.get(service) ?? [];
    recorded.push({ service, port, gatewayPods, chart, namespace });
    byService.set(service, recorded);
  }
}

/** The ports of a Service that the hosts of any service in its namespace lead to. */
export function publicBackendsOf(scope: IConstruct, namespace: string | undefined, service: string): PublicBackend[] {
  const chart = Chart.of(scope);
  return (byApp.get(scope.node.root)?.get(service) ?? []).filter((backend) =>
    namespace === undefined || backend.namespace === undefined
      ? backend.chart === chart
      : backend.namespace === namespace,
  );
}
