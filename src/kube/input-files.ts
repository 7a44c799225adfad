// Which files of a folder are read as manifests.
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { Diagnostic } from './diagnostic';
import type { Notify } from './input-error';
import { unreadable } from './read-text';

const MANIFEST_NAMES = /\.(ya?ml|json)$/i;
const KUSTOMIZATION_PATHS = /(^|[/\\])(kustomization\.ya?ml|Kustomization)$/;
/** What tools keep beside manifests. Other files are told from manifests by what they hold. */
const TOOL_FILES =
  /^(Chart\.yaml|package(-lock)?\.json|pnpm-lock\.yaml|[jt]sconfig(\..+)?\.json|values\.schema\.json)$/;
const VALUES_FILES = /^values([-._].*)?\.ya?ml$/;

export interface InputFile {
  /** As given, or below the folder that was given; `-` for standard input. */
  readonly path: string;
  /** The part below that folder, or the file's own name. */
  readonly relativePath: string;
  /** Whether it was found in a folder, and so may be something else than manifests. */
  readonly inFolder?: boolean;
}

/** The file itself, or the YAML and JSON files below a folder, sorted. Hidden files and folders are passed over. */
export function listInputFiles(path: string, notify?: Notify, names = MANIFEST_NAMES): InputFile[] {
  try {
    if (path === '-' || !statSync(path).isDirectory()) return [{ path, relativePath: basename(path) }];
    return selectInputFiles(path, entriesBelow(path, ''), notify, names);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Those of a folder's files that are to be read, by their paths below it. */
export function selectInputFiles(
  folder: string,
  relativePaths: readonly string[],
  notify?: Notify,
  names = MANIFEST_NAMES,
): InputFile[] {
  const skipped = new Set<string>();
  const charts = new Set(relativePaths.filter((path) => basename(path) === 'Chart.yaml').map(dirname));
  const files = [...relativePaths].sort().flatMap((relativePath): InputFile[] => {
    const steps = relativePath.split(/[/\\]/);
    const name = steps.at(-1) ?? '';
    if (steps.some(isHidden)) return [];
    const packages = steps.indexOf('node_modules');
    if (packages >= 0 || TOOL_FILES.test(name) || (VALUES_FILES.test(name) && charts.has(dirname(relativePath)))) {
      skipped.add(join(folder, ...steps.slice(0, packages + 1 || undefined)));
      return [];
    }
    const file = { path: join(folder, relativePath), relativePath, inFolder: true };
    return names.test(name) || isKustomizationFile(file) ? [file] : [];
  });
  for (const path of skipped) notify?.(skippedNote(path));
  // What a kustomization says comes before any fault in its patches.
  return [...files.filter(isKustomizationFile), ...files.filter((file) => !isKustomizationFile(file))];
}

export function isKustomizationFile({ path }: InputFile): boolean {
  return KUSTOMIZATION_PATHS.test(path);
}

export function skippedNote(file: string): Diagnostic {
  return {
    code: 'skipped',
    severity: 'info',
    path: [],
    source: { file },
    message: 'was skipped, as it is no manifest',
    fix: 'name only the manifests to hide this note',
  };
}

function isHidden(name: string): boolean {
  return name.startsWith('.');
}

/** Files, and the folders that are not entered. */
function entriesBelow(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder ? folder + sep + entry.name : entry.name;
    if (isHidden(entry.name) || entry.name === 'node_modules') return [path];
    const target = entry.isSymbolicLink() ? statSync(join(root, path), { throwIfNoEntry: false }) : entry;
    return target?.isDirectory() ? entriesBelow(root, path) : [path];
  });
}
