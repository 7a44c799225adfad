import { Lexer } from 'yaml';
import type { ValuesFile } from '../../helm/values/load';
import { parseValues } from '../../helm/values/parse';
import type { ValueNode } from '../../helm/values/tree';
import type { KeyPath } from '../../kube/diagnostic';
import { CHART_NAME } from '../values/schema/values';

/** A line of comment, and the key that it is about; the path is empty when it is about none. */
export interface ValuesComment {
  readonly path: KeyPath;
  readonly text: string;
}

/**
 * The comments of a values file. One after a value is about that value, and one on its own line about the next key,
 * unless it is indented deeper: then it ends a block, as a key that is commented out does, and is about that block.
 */
export function readComments({ name, text }: ValuesFile): ValuesComment[] {
  const pathsByLine = new Map<number, KeyPath>();
  const visit = (node: ValueNode | undefined, path: KeyPath): void => {
    const line = node && 'file' in node.source ? node.source.line : undefined;
    if (!node || line === undefined) return;
    const inChart = path[0] === CHART_NAME ? path.slice(1) : path;
    // An alias repeats the lines of its anchor, and a list item shares its line with its first key.
    if (path.length > 0 && !pathsByLine.has(line)) pathsByLine.set(line, inChart);
    if (node.shape === 'map') for (const [key, child] of node.entries) visit(child, [...path, key]);
    if (node.shape === 'list') for (const [index, child] of node.items.entries()) visit(child, [...path, index]);
  };
  for (const document of parseValues(text, name)) visit(document, []);

  const comments: ValuesComment[] = [];
  const indents = text.split('\n').map((one) => one.search(/\S/));
  /** The keys around the current line, with their indentation. */
  let around: { path: KeyPath; indent: number }[] = [];
  let waiting: { text: string; indent: number }[] = [];
  let line = 1;
  let scalarFollows = false;
  const settle = (path: KeyPath, indent: number): void => {
    for (const one of waiting) {
      const block = one.indent > indent ? around.findLast((key) => key.indent < one.indent) : undefined;
      comments.push({ path: block?.path ?? path, text: one.text });
    }
    waiting = [];
    around = [...around.filter((key) => key.indent < indent), { path, indent }];
  };
  for (const token of new Lexer().lex(`${text}\n`)) {
    if (token.startsWith('#') && !scalarFollows && !token.includes('yaml-language-server:')) {
      waiting.push({ text: token.replace(/^#+ ?/, '').trimEnd(), indent: indents[line - 1] ?? 0 });
    }
    // The lexer announces a plain or block scalar, whose text may start with #.
    scalarFollows = token === '\x1f';
    const breaks = token.split('\n').length - 1;
    const path = breaks > 0 ? pathsByLine.get(line) : undefined;
    if (path) settle(path, indents[line - 1] ?? 0);
    line += breaks;
  }
  settle([], 0);
  return comments;
}
