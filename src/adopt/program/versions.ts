// Gives an image's version one place in the program, where several values repeat it.
import { posix } from 'node:path';
import { type Expression, atom, variable } from '../../codegen/expression';
import { type Names, camelCase } from '../../codegen/names';
import { printConstant } from '../../codegen/print';
import { quote, templateText } from '../../codegen/text';
import type { KeyPath } from '../../kube/diagnostic';
import { valueAt } from '../../kube/manifest';
import type { Manifest } from '../../kube/types';
import { podTemplateOf } from '../../kube/workloads';
import { imageParts } from '../../service/pod/image';
import { releaseOf } from '../object-set';
import type { ServicePlan } from '../plan';
import { isFixed } from './fixed-fields';

/** Such a version is nobody else's by chance, unlike `1` or `2.0`. */
const DISTINCTIVE = /\d+\.\d+\.\d+|\w{7}/;
const VERSION_KEY = /(?<!api|chart|resource)version$/i;
const IMAGE = /^(\S+):(v?[^\s:/@]+)(@\S+)?$/;

interface Version {
  /** Without the `v` of `v1.2`, which labels often leave out. */
  readonly number: string;
  readonly repositories: Set<string>;
  /** The first service that runs it. */
  readonly owner: string;
  /** How each value that holds it spells it. */
  readonly spellings: string[];
  constant?: { readonly name: string; readonly value: string };
}

interface Mention {
  readonly version: Version;
  readonly spelling: string;
  readonly before: string;
  readonly after: string;
}

export class Versions {
  private readonly ofService = new Map<ServicePlan, Version>();
  private readonly byNumber = new Map<string, Set<Version>>();

  /** Services share a version if they are of one release or run one image, and not because a few tags agree. */
  constructor(services: readonly ServicePlan[]) {
    const versions = new Map<string, Version>();
    const areReleasedAsOne = haveOneTag(services);
    for (const service of services) {
      const { workload, members } = service.group;
      const { repository, tag = '' } = mainImageOf(service);
      const number = withoutV(tag);
      // A selector cannot change, so neither can the labels that it selects.
      const selected = [workload, ...members].flatMap(selectedValuesOf).map(withoutV);
      if (tag === '' || selected.includes(number)) continue;
      const release = areReleasedAsOne ? '' : (releaseOf(workload) ?? repository);
      const keys = [`image ${repository} ${number}`, `release ${release} ${number}`];
      const known = keys.map((key) => versions.get(key)).find((one) => one !== undefined);
      const version = known ?? { number, repositories: new Set(), owner: service.id, spellings: [] };
      for (const key of keys) versions.set(key, version);
      version.repositories.add(repository);
      this.ofService.set(service, version);
      this.byNumber.set(number, (this.byNumber.get(number) ?? new Set<Version>()).add(version));
    }
  }

  /** Counts a value of the program, which belongs to `service` or to none. */
  note(value: unknown, path: KeyPath, service?: ServicePlan): void {
    const mention = this.mentionIn(value, path, service);
    mention?.version.spellings.push(mention.spelling);
  }

  /** The constants, once all values are noted. */
  declare(names: Names): string[] {
    const repeated = [...new Set(this.ofService.values())].filter(({ spellings }) => spellings.length > 1);
    return repeated.map((version) => {
      const name = names.take(repeated.length === 1 ? 'version' : camelCase(`${version.owner} version`));
      const [first = '', ...others] = version.spellings;
      const value = others.every((other) => other === first) ? first : version.number;
      version.constant = { name, value };
      return printConstant(name, atom(quote(value)));
    });
  }

  substitute(value: unknown, path: KeyPath, service?: ServicePlan): Expression | undefined {
    const mention = this.mentionIn(value, path, service);
    const constant = mention?.version.constant;
    if (!mention || !constant) return undefined;
    const before = mention.before + mention.spelling.slice(0, -constant.value.length);
    if (before + mention.after === '') return variable(constant.name);
    return atom(`\`${templateText(before)}\${${constant.name}}${templateText(mention.after)}\``);
  }

  private mentionIn(value: unknown, path: KeyPath, service: ServicePlan | undefined): Mention | undefined {
    if (typeof value !== 'string' || isFixed(path)) return undefined;
    const key = String(path.at(-1));
    const [, repository, spelling = value, digest = ''] = IMAGE.exec(value) ?? [];
    const version = this.versionOf(withoutV(spelling), service);
    if (!version) return undefined;
    const looksLikeImage = key === 'image' || repository?.includes('/') === true;
    const isMeant =
      repository === undefined
        ? VERSION_KEY.test(key)
        : looksLikeImage && (version.repositories.has(repository) || DISTINCTIVE.test(version.number));
    return isMeant
      ? { version, spelling, before: repository === undefined ? '' : `${repository}:`, after: digest }
      : undefined;
  }

  private versionOf(number: string, service: ServicePlan | undefined): Version | undefined {
    const own = service && this.ofService.get(service);
    if (own?.number === number) return own;
    const candidates = this.byNumber.get(number);
    const isClear = candidates?.size === 1 && (!service || DISTINCTIVE.test(number));
    return isClear ? [...candidates][0] : undefined;
  }
}

function mainImageOf({ group }: ServicePlan): ReturnType<typeof imageParts> {
  return imageParts(podTemplateOf(group.workload)?.spec?.containers[0]?.image);
}

/** Whether several services, and all there are, run images from one folder of a registry with one distinctive tag. */
function haveOneTag(services: readonly ServicePlan[]): boolean {
  const images = services.map(mainImageOf);
  const origins = new Set(images.map(({ repository, tag }) => `${posix.dirname(repository)} ${tag ?? ''}`));
  return images.length > 2 && origins.size === 1 && DISTINCTIVE.test(images[0]?.tag ?? '');
}

function selectedValuesOf({ spec }: Manifest): string[] {
  const selector = valueAt(spec, ['selector', 'matchLabels']) ?? valueAt(spec, ['selector']) ?? {};
  return Object.values(selector).filter((value) => typeof value === 'string');
}

function withoutV(tag: string): string {
  return tag.replace(/^v(?=\d)/, '');
}
