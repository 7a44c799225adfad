import { type Runtime, Session } from 'node:inspector';
import { fileURLToPath } from 'node:url';
import { runInThisContext } from 'node:vm';

const BRIDGE = 'cdk8sFlowClosures';
/** By script id. It is kept, since listing the scripts takes seconds in a process that has many, as jest's has. */
const files = new Map<string, string | undefined>();

interface Properties {
  readonly result: readonly Runtime.PropertyDescriptor[];
  readonly internalProperties?: readonly Runtime.InternalPropertyDescriptor[];
}

/** Reads what JavaScript hides of a function, through an inspector session inside this process. It opens no port. */
export class Closures {
  private readonly session = new Session();
  /** Values pass through it, to the inspector and back. */
  private readonly bridge: { value?: unknown } = {};
  private readonly bridgeId: string | undefined;

  constructor() {
    this.session.connect();
    this.session.on('Debugger.scriptParsed', ({ params: { scriptId, url } }) => {
      files.set(scriptId, url.startsWith('file:') ? fileURLToPath(url) : url);
    });
    // Under jest, `globalThis` is not the one that the inspector sees.
    const global = runInThisContext('globalThis') as object;
    Reflect.set(global, BRIDGE, this.bridge);
    this.bridgeId = this.remote('Runtime.evaluate', { expression: BRIDGE }).objectId;
    Reflect.deleteProperty(global, BRIDGE);
  }

  /** Undefined for a function that is built in, or bound. */
  fileOf(fn: object): string | undefined {
    const location = this.internal(fn, '[[FunctionLocation]]')?.value as { scriptId: string } | undefined;
    if (location && !files.has(location.scriptId)) {
      // It announces every script as it starts, but for a few of the engine's own.
      files.set(location.scriptId, undefined);
      this.post('Debugger.enable');
      this.post('Debugger.disable');
    }
    return location && files.get(location.scriptId);
  }

  /** The values of those of `names` that are variables around the function. */
  variablesOf(fn: object, names: ReadonlySet<string>): unknown[] {
    return this.propertiesOf(this.internal(fn, '[[Scopes]]'))
      .result.filter(({ value }) => value?.objectId !== undefined && value.description !== 'Global')
      .flatMap((scope) => this.propertiesOf(scope.value).result)
      .flatMap(({ name, value }) => (value && names.has(name) ? [this.local(value)] : []));
  }

  /** What `bind` made the function of. */
  boundPartsOf(fn: object): unknown[] {
    const parts = ['[[TargetFunction]]', '[[BoundThis]]', '[[BoundArgs]]'].map((name) => this.internal(fn, name));
    return parts.map((part) => part && this.local(part));
  }

  close(): void {
    this.session.disconnect();
  }

  private internal(fn: object, name: string): Runtime.RemoteObject | undefined {
    this.bridge.value = fn;
    const { internalProperties = [] } = this.propertiesOf(this.onBridge('function () { return this.value; }'));
    return internalProperties.find((property) => property.name === name)?.value;
  }

  private local({ objectId, value }: Runtime.RemoteObject): unknown {
    if (objectId === undefined) return value;
    this.onBridge('function (value) { this.value = value; }', { objectId });
    return this.bridge.value;
  }

  private propertiesOf(object: Runtime.RemoteObject | undefined): Properties {
    if (!object) return { result: [] };
    return this.post('Runtime.getProperties', { objectId: object.objectId, ownProperties: true }) as Properties;
  }

  private onBridge(functionDeclaration: string, ...args: Runtime.CallArgument[]): Runtime.RemoteObject {
    return this.remote('Runtime.callFunctionOn', { objectId: this.bridgeId, functionDeclaration, arguments: args });
  }

  private remote(method: string, params: object): Runtime.RemoteObject {
    return (this.post(method, params) as { result: Runtime.RemoteObject }).result;
  }

  /** Inside the process, the answer comes before `post` returns. */
  private post(method: string, params: object = {}): unknown {
    const reply: { error?: Error | null; answer?: unknown } = {};
    this.session.post(method, params, (error, answer) => Object.assign(reply, { error, answer }));
    if (reply.error) throw reply.error;
    return reply.answer;
  }
}
