import { Yaml } from 'cdk8s';
import type { KeyPath } from '../kube/diagnostic';
import type { Field } from '../kube/field';
import { resolvePlainScalar } from '../kube/yaml/scalars';
import { UNPRINTABLE } from '../kube/yaml/write';

// cdk8s writes such text as a block, whose indentation Kubernetes' reader then gets wrong or refuses.
const MISREAD_BLOCK = /^\n*\t|^[\t\n ]*$/;
const [MAX_REMEMBERED, MAX_REMEMBERED_LENGTH] = [1000, 100];
/** A fleet has the same few hundred keys and words in every service. */
const knownSound = new Set<string>();
/** Asking the writer is slow, and few texts look like a number or a boolean. */
const knownQuoted = new Set<string>();

/** Reports each string that cdk8s' YAML writer would write so that Kubernetes reads something else. */
export function checkWrittenText(field: Field, value: unknown, path: (string | number)[] = []): void {
  if (typeof value === 'string') {
    checkText(field, value, path);
  } else if (typeof value === 'number' && !Number.isFinite(value)) {
    field.at(...path).error(`is ${value}`, 'give it a number');
  } else if (Array.isArray(value)) {
    value.forEach((item, index) => {
      checkEntry(field, item, path, index);
    });
  } else if (typeof value === 'object' && value !== null) {
    for (const key in value) checkEntry(field, (value as Record<string, unknown>)[key], path, key);
  }
}

function checkEntry(field: Field, value: unknown, path: (string | number)[], key: string | number): void {
  path.push(key);
  if (typeof key === 'string') checkText(field, key, path);
  checkWrittenText(field, value, path);
  path.pop();
}

function checkText(field: Field, text: string, path: KeyPath): void {
  if (knownSound.has(text)) return;
  const unprintable = text.search(UNPRINTABLE);
  if (unprintable >= 0) {
    const code = text.charCodeAt(unprintable).toString(16).toUpperCase().padStart(4, '0');
    field.at(...path).error(`holds the character U+${code}, which cdk8s' YAML writer does not escape`, 'remove it');
  } else if (text.includes('\n') && MISREAD_BLOCK.test(text)) {
    field
      .at(...path)
      .error("starts with white space that cdk8s' YAML writer garbles", 'start it with a visible character');
  } else if (resolvePlainScalar(text) !== text && isLeftBare(text)) {
    field
      .at(...path)
      .error(
        `is text that cdk8s writes without quotes, so that Kubernetes reads a ${typeof resolvePlainScalar(text)}`,
        'spell it another way',
      );
  } else if (knownSound.size < MAX_REMEMBERED && text.length <= MAX_REMEMBERED_LENGTH) {
    knownSound.add(text);
  }
}

function isLeftBare(text: string): boolean {
  if (knownQuoted.has(text)) return false;
  if (Yaml.stringify(text) === `${text}\n`) return true;
  knownQuoted.add(text);
  return false;
}
