// The file of `--waivers`, for objects that one cannot annotate.
import { cached } from '../../kube/collections';
import { Field, show } from '../../kube/field';
import { type InputDiagnostic, InputError } from '../../kube/input-error';
import { isRecord } from '../../kube/manifest';
import { suggest } from '../../kube/nearest';
import { MIB, displayPath, readText } from '../../kube/read-text';
import { parseYaml } from '../../kube/yaml/read';
import type { FileLine, Verdict } from '../report/types';
import { WAIVABLE, WAIVABLE_VERDICTS, isScenario } from './names';
import type { Waiver } from './waiver';

const MAX_BYTES = 10 * MIB;
const CODE = 'bad-waiver';
const FIELDS = ['object', 'waive', 'verdict', 'reason'];
const SHAPE = 'write a list of entries such as { object: Deployment/shop/web, waive: zone-loss, reason: … }';

/** Throws every fault of the file at once. */
export function readWaivers(path: string): Waiver[] {
  const file = displayPath(path);
  const lines = new Map<object, Map<string | number, number>>();
  const documents = parseYaml(readText(path, MAX_BYTES), file, {
    // Every value is text, so that a reason such as `no` or `1234` stays as it was typed.
    plainScalar: (text) => (['', '~', 'null'].includes(text) ? null : text),
    onEntry: (parent, key, line) => cached(lines, parent, () => new Map<string | number, number>()).set(key, line),
  });
  const faults: InputDiagnostic[] = [];
  const waivers = documents.flatMap(({ value, line: start }) => {
    if (!Array.isArray(value)) {
      faults.push({ code: CODE, source: { file, line: start }, message: 'is not a list of waivers', fix: SHAPE });
      return [];
    }
    return value.flatMap((entry: unknown, index) => {
      const source = { file, line: lines.get(value)?.get(index) ?? start };
      const field = new Field([], CODE);
      const found = waiversIn(entry, field, source);
      for (const fault of field.diagnostics) {
        const line = lines.get(entry as object)?.get(fault.path[0] as string) ?? source.line;
        faults.push({ ...fault, source: { file, line } });
      }
      return found;
    });
  });
  if (faults.length > 0) throw new InputError(faults);
  return waivers;
}

function waiversIn(entry: unknown, field: Field, source: FileLine): Waiver[] {
  if (!isRecord(entry)) {
    field.error('is not a waiver', SHAPE);
    return [];
  }
  field.knownKeys(entry, FIELDS);
  const objects = textsIn(entry.object, field.at('object'), 'write kind/namespace/name, as the report does');
  const names = textsIn(entry.waive, field.at('waive'), 'name a scenario, downtime, or the id of a finding');
  const reason = typeof entry.reason === 'string' ? entry.reason.trim() : '';
  const verdict = (entry.verdict ?? undefined) as Verdict | undefined;

  for (const object of objects.filter((key) => !key.includes('*') && key.split('/').length !== 3))
    field.at('object').error(`is ${show(object)}`, `write kind/namespace/name, or "*/${object}" for any kind`);
  for (const name of names.filter((word) => !WAIVABLE.includes(word)))
    field.at('waive').error(`is ${show(name)}, which is no scenario or finding`, suggest(name, WAIVABLE));
  field.at('verdict').optionalOneOf(verdict, WAIVABLE_VERDICTS);
  if (verdict && names.length > 0 && names.every((name) => WAIVABLE.includes(name) && !isScenario(name)))
    field.at('verdict').error('is set, but only a scenario has a verdict', 'remove it');
  if (reason === '') field.at('reason').error('is missing', 'say in words why the result is accepted');

  return objects.flatMap((object) =>
    names.map((name): Waiver => ({
      object,
      name,
      verdict: isScenario(name) ? verdict : undefined,
      reason,
      writtenAs: 'entry',
      source,
    })),
  );
}

/** One text or a list of them. */
function textsIn(value: unknown, field: Field, fix: string): string[] {
  const items = [value ?? []].flat();
  const texts = items.filter((item) => typeof item === 'string').map((text) => text.trim());
  if (items.length === 0) field.error('is missing', fix);
  else if (texts.length < items.length) field.error('is not text or a list of texts', fix);
  return texts;
}
