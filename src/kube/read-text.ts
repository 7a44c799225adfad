import { closeSync, openSync, readSync } from 'node:fs';
import { blocking } from './blocking';
import { InputError } from './input-error';
import { withoutToolOutput } from './tool-output';

export const MIB = 1024 * 1024;
const STDIN = 0;
const CHUNK_BYTES = 8 * MIB;
const ENCODING_BY_MARK: Readonly<Record<string, string>> = { fffe: 'utf-16le', feff: 'utf-16be' };
/** One for all files, as each chunk is decoded at once. It grows to a whole chunk for the first file that fills it. */
let buffer = Buffer.allocUnsafe(MIB / 4);

type Decoder = InstanceType<typeof TextDecoder>;

/** How messages name a path. */
export function displayPath(path: string): string {
  return path === '-' ? '(standard input)' : path;
}

/** The text of a file, or of standard input for `-`. What a tool printed around it is blanked, so line numbers hold. */
export function readText(path: string, maxBytes: number): string {
  return [...readChunks(path, maxBytes)].join('');
}

/** The same text in chunks of some MiB, for a file that may be too large to hold. There is at least one. */
export function readChunks(path: string, maxBytes: number): Generator<string> {
  return withoutToolOutput(decodedChunks(path, maxBytes), displayPath(path));
}

/** The error for a path that the operating system would not give us. */
export function unreadable(path: string, error: unknown): InputError {
  const { code, message } = error as NodeJS.ErrnoException;
  const refuse = (what: string, fix: string): InputError =>
    new InputError({ code: 'unreadable', source: { file: displayPath(path) }, message: what, fix });
  if (code === 'ENOENT') return refuse('no such file or folder', 'check the path');
  if (code === 'EISDIR') return refuse('is a folder', 'name a file');
  return refuse(`cannot be read (${message})`, 'check the path and its permissions');
}

/** A pipe tells its size only by ending, so none is asked for. */
function* decodedChunks(path: string, maxBytes: number): Generator<string> {
  const descriptor = path === '-' ? STDIN : attempt(path, () => openSync(path, 'r'));
  try {
    let decoder: Decoder | undefined;
    for (let total = 0, isLast = false; !isLast;) {
      const bytes = attempt(path, () => nextBytes(descriptor));
      total += bytes.length;
      if (total > maxBytes) throw tooLarge(path, maxBytes);
      isLast = bytes.length < CHUNK_BYTES;
      decoder ??= new TextDecoder(ENCODING_BY_MARK[bytes.toString('hex', 0, 2)] ?? 'utf-8', { fatal: true });
      yield decode(decoder, bytes, isLast, path);
    }
  } finally {
    if (descriptor !== STDIN) closeSync(descriptor);
  }
}

/** A whole chunk, or what is left of the file. The next call overwrites it. */
function nextBytes(descriptor: number): Buffer {
  let filled = 0;
  for (let length = -1; length !== 0 && filled < CHUNK_BYTES; filled += length) {
    if (filled === buffer.length) buffer = Buffer.concat([buffer], CHUNK_BYTES);
    length = blocking(() => readSync(descriptor, buffer, filled, buffer.length - filled, null));
  }
  return buffer.subarray(0, filled);
}

function attempt<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw unreadable(path, error);
  }
}

function decode(decoder: Decoder, bytes: Buffer, isLast: boolean, path: string): string {
  try {
    return decoder.decode(bytes, { stream: !isLast });
  } catch {
    throw new InputError({
      code: 'bad-encoding',
      source: { file: displayPath(path) },
      message: 'is not UTF-8 text, nor UTF-16 with a byte order mark',
      fix: 'save it as UTF-8',
    });
  }
}

function tooLarge(path: string, maxBytes: number): InputError {
  return new InputError({
    code: 'too-large',
    source: { file: displayPath(path) },
    message: `is larger than the limit of ${maxBytes / MIB} MiB`,
    fix: 'check that this is the right file, or split it',
  });
}
