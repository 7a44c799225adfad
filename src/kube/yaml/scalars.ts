export type Scalar = string | number | boolean | null;

const WORDS: ReadonlyMap<string, Scalar> = new Map<string, Scalar>([
  ...spellings('y yes true on', true),
  ...spellings('n no false off', false),
  ...spellings('null ~', null),
  ...spellings('.inf +.inf', Infinity),
  ...spellings('-.inf', -Infinity),
  ['.nan', NaN],
  ['.NaN', NaN],
  ['.NAN', NaN],
  ['', null],
]);
const NUMBER_STARTS = '+-.0123456789';
const NINE = '9'.charCodeAt(0);
const SMALL_INTEGER = /^(?:0|[1-9]\d{0,14})$/;
const RADIX_INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+)$/;
const STRAY_UNDERSCORE = /\D_|_(?!\d)/;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

function spellings(words: string, value: Scalar): [string, Scalar][] {
  return words
    .split(' ')
    .flatMap((word) => [word, word.toUpperCase(), word.replace(/[a-z]/, (first) => first.toUpperCase())])
    .map((word) => [word, value]);
}

// Every key and value comes here, and a regular expression would take several times as long.
function startsLikeNumber(text: string): boolean {
  return text.charCodeAt(0) <= NINE && NUMBER_STARTS.includes(text.charAt(0));
}

/** What an unquoted scalar means to the Go reader in Kubernetes and Helm, which is neither YAML 1.1 nor 1.2. */
export function resolvePlainScalar(text: string): Scalar {
  const word = text.length <= 5 ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  if (!startsLikeNumber(text)) return text;
  if (SMALL_INTEGER.test(text)) return Number(text);
  if (text.startsWith('.') && STRAY_UNDERSCORE.test(text)) return text;
  const digits = text.replaceAll('_', '').replace(/^0b([-+])(?=[01]+$)/, (_, inner: string) => `${inner}0b`);
  const [, sign, integer] = RADIX_INTEGER.exec(digits) ?? [];
  if (integer !== undefined) {
    const size = BigInt(integer.replace(/^0(?=\d)/, '0o'));
    if (sign === '' ? size < 2n ** 64n : size < 2n ** 63n) return Number(sign === '-' ? -size : size);
  }
  return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}
