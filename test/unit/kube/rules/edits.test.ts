import { type Edit, mayBreakRules } from '../../../../src/kube/rules';
import { edited, everyKind } from '../../../support/broken-manifests';
import { judge } from '../../../support/rules';

type Path = (string | number)[];

function texts(value: any, path: Path = []): [Path, string][] {
  if (typeof value === 'string') return [[path, value]];
  return Object.entries(value ?? {}).flatMap(([key, child]) =>
    texts(child, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

const PLACES: [Edit['of'], RegExp][] = [
  ['image', / containers \d+ image$/],
  ['variable', / env \d+ value$/],
  ['label', /metadata labels \S+$/],
];

// A rule that reads one of these texts, and has no `minds` for it, fails here.
test.each(PLACES)('the rules find nothing after an edit of any %s that none of them minds', (of, place) => {
  const manifests = structuredClone(everyKind());
  // Selectors name all of the fixture's own labels.
  for (const { metadata } of manifests.flatMap((manifest) => [manifest, manifest.spec?.template ?? []].flat())) {
    if (metadata) metadata.labels = { ...metadata.labels, revision: '1' };
  }
  let skipped = 0;
  manifests.forEach((manifest, index) => {
    for (const [path, before] of texts(manifest).filter(([at]) => place.test(at.join(' ')))) {
      for (const after of ['', 'other', 'other:latest', 'two words', '$(LATER)']) {
        const changed = manifests.with(index, edited(manifest, path, after));
        if (mayBreakRules([{ of, key: String(path.at(-1)), before, after }], changed)) continue;
        expect(judge(changed)).toEqual([]);
        skipped++;
      }
    }
  });
  expect(skipped).toBeGreaterThan(0);
});
