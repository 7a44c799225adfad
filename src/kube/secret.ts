/** Whether a map is a Secret, also inside another object or under a wrong apiVersion. */
export function isSecret(value: Readonly<Record<string, unknown>>): boolean {
  if (typeof value.kind !== 'string' || value.kind.toLowerCase() !== 'secret') return false;
  // A reference to a Secret has its kind too, and nothing to hide.
  return 'data' in value || 'stringData' in value || (value.apiVersion === 'v1' && 'metadata' in value);
}
