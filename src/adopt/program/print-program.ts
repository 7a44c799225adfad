import { type Expression, type Substitute, atom, member, toExpression, variable } from '../../codegen/expression';
import { Names, camelCase } from '../../codegen/names';
import { print, printConstant, printFile, printImport } from '../../codegen/print';
import { quote } from '../../codegen/text';
import type { KeyPath } from '../../kube/diagnostic';
import type { PatchOperation } from '../patch';
import { nameOf } from '../object-set';
import { type ChartPlan, type Patches, type Plan, type ServicePlan, type Statement, mainObjectOf } from '../plan';
import { LabelConstants, type Labels } from './label-constants';
import { Versions } from './versions';

export interface ProgramOptions {
  /** Whether some text needs `synthQuoted`. */
  readonly quoted: boolean;
}

/** The plan as a whole cdk8s app. */
export function printProgram(plan: Plan, patches: Patches, options: ProgramOptions): string {
  return new ProgramPrinter(plan, patches).print(options);
}

class ProgramPrinter {
  private readonly names = Names.ofVariables(['app', 'platform', 'synthQuoted']);
  private readonly imports = new Set<string>();
  private readonly labels = new LabelConstants();
  private readonly versions: Versions;
  private readonly charts: ReadonlyMap<ChartPlan, string>;

  constructor(
    private readonly plan: Plan,
    private readonly patches: Patches,
  ) {
    this.versions = new Versions(plan.services);
    this.charts = new Map(plan.charts.map((chart, index) => [chart, this.names.take(this.nameFor(chart, index))]));
  }

  print({ quoted }: ProgramOptions): string {
    const { plan, labels, versions } = this;
    this.visit((value, path, statement) => {
      labels.note(value, path, statement ? nameOf(mainObjectOf(statement)) : 'common');
    });
    const labelConstants = [...labels.choose(this.names)];
    // Only now is it known which values are written once, in a constant, and which in each place.
    const noteVersion: Visitor = (value, path, statement) => {
      versions.note(value, path, serviceOf(statement));
    };
    this.visit(noteVersion);
    for (const [, own] of labelConstants) this.labelsExpression(own, this.substitute(undefined, noteVersion));

    const body = [
      versions.declare(this.names),
      labelConstants.map(([name, own]) => printConstant(name, this.labelsExpression(own, this.substitute()))),
      plan.platform ? [printConstant('platform', this.platformExpression(this.substitute()))] : [],
      ['const app = new App();', ...[...this.charts].map(([chart, name]) => this.printChart(chart, name))],
      ...[...plan.services, ...plan.plainObjects].map((statement) => this.printStatement(statement)),
      quoted ? ["// cdk8s' own YAML writer would garble some of this text.", 'synthQuoted(app);'] : ['app.synth();'],
    ];
    if (quoted) this.imports.add('synthQuoted');
    const ofCdk8s = ['App', 'Chart', ...(plan.plainObjects.length > 0 ? ['ApiObject'] : [])];
    if (this.patches.size > 0) ofCdk8s.push('JsonPatch');
    return printFile([[...printImport(ofCdk8s, 'cdk8s'), ...printImport(this.imports, 'cdk8s-flow')], ...body]);
  }

  private nameFor(chart: ChartPlan, index: number): string {
    if (index === 0) return 'chart';
    if (chart.namespace !== undefined) return camelCase(`${chart.namespace} chart`);
    return this.plan.services.some((service) => service.chart === chart) ? 'noNamespace' : 'cluster';
  }

  /** Shows `visitor` each value that the platform and the statements write out. */
  private visit(visitor: Visitor): void {
    this.platformExpression(this.substitute(undefined, visitor));
    for (const statement of [...this.plan.services, ...this.plan.plainObjects]) {
      toExpression(statement.props, this.imports, this.substitute(statement, visitor));
    }
  }

  private substitute(statement?: Statement, visitor?: Visitor): Substitute {
    const substitute: Substitute = (value, path) => {
      if (statement && value === this.plan.platform && value !== undefined) return variable('platform');
      visitor?.(value, path, statement);
      const labels = this.labels.of(value, path);
      return labels
        ? this.labelsExpression(labels, substitute)
        : this.versions.substitute(value, path, serviceOf(statement));
    };
    return substitute;
  }

  private platformExpression(substitute: Substitute): Expression {
    return toExpression(this.plan.platform, this.imports, substitute);
  }

  private labelsExpression({ constant, own }: Labels, substitute: Substitute): Expression {
    const members = Object.entries(own).map(([key, text]) =>
      member(key, toExpression(text, this.imports, substitute, [key])),
    );
    if (constant === undefined) return { kind: 'object', members };
    if (members.length === 0) return variable(constant);
    return { kind: 'object', members: [member(undefined, atom(`...${constant}`)), ...members] };
  }

  private printChart({ id, namespace }: ChartPlan, name: string): string {
    const props = namespace === undefined ? [] : [toExpression({ namespace }, this.imports)];
    return printConstant(name, {
      kind: 'call',
      callee: 'new Chart',
      args: [variable('app'), atom(quote(id)), ...props],
    });
  }

  private printStatement(statement: Statement): string[] {
    const service = serviceOf(statement);
    if (service) this.imports.add(service.kind.className);
    const props = toExpression(statement.props, this.imports, this.substitute(statement));
    const args = [variable(this.charts.get(statement.chart) ?? ''), atom(quote(statement.id)), props];
    const construct: Expression = { kind: 'call', callee: `new ${service?.kind.className ?? 'ApiObject'}`, args };
    const operations = this.patches.get(statement);
    if (!operations) return [print('', construct, ';')];
    const name = this.names.take(camelCase(statement.id));
    const callee = `${service ? `${name}.${service.kind.workloadProperty}` : name}.addJsonPatch`;
    const patch: Expression = { kind: 'call', callee, args: operations.map((one) => this.operationExpression(one)) };
    return [printConstant(name, construct), print('', patch, ';')];
  }

  private operationExpression(operation: PatchOperation): Expression {
    const args = operation.op === 'remove' ? [operation.path] : [operation.path, operation.value];
    return {
      kind: 'call',
      callee: `JsonPatch.${operation.op}`,
      args: args.map((arg) => toExpression(arg, this.imports)),
    };
  }
}

type Visitor = (value: unknown, path: KeyPath, statement: Statement | undefined) => void;

function serviceOf(statement: Statement | undefined): ServicePlan | undefined {
  return statement && 'group' in statement ? statement : undefined;
}
