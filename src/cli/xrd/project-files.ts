import { groupOf, type KubeObject, kindOf } from '../../kube/object.ts';
import { BrokenFile, type Manifest, type Piece, piecesIn } from '../files/manifests.ts';
import type { InputFile } from '../files/read.ts';

/** Crossplane v2 turns a ManagedResourceDefinition into a CRD with the same spec. */
const CRD_KINDS = ['CustomResourceDefinition', 'ManagedResourceDefinition'];
/** Text that names one of these may be such an object, and only hold a CRD. */
const NEEDED_KINDS = ['Composition', 'CompositeResourceDefinition', 'ClusterRole'];

const isCrd = ({ object }: Manifest): boolean => CRD_KINDS.includes(kindOf(object));

/** The value of every key `kind`, at any depth, in YAML or JSON. */
const kindsNamedIn = (text: string): string[] =>
  Array.from(text.matchAll(/kind["']? *:\s*(?:[&!]\S*\s+)?["']?(\w+)/g), ([, kind = '']) => kind);

/** The objects in some files. A provider has thousands of CRDs, so one is parsed only when its kind is asked for. */
export class ProjectFiles {
  /** All but the CRDs. */
  readonly manifests: Manifest[] = [];
  /** A broken file does not hide the others. */
  readonly broken: { file: InputFile; error: BrokenFile }[] = [];
  readonly repeatedKeys: BrokenFile[] = [];
  /** By each kind that they name, in lower case. */
  private readonly crds = new Map<string, { text: string; read(): KubeObject[] }[]>();

  constructor(files: readonly InputFile[]) {
    for (const file of files) {
      const manifests = this.unlessBroken(file, () =>
        piecesIn(file, (error) => this.repeatedKeys.push(error)).flatMap((piece) => this.take(piece, file)),
      );
      for (const manifest of manifests) this.manifests.push(manifest);
    }
  }

  /** Those that may define a kind, however its letters are cased. */
  crdsFor(type: KubeObject): KubeObject[] {
    const candidates = this.crds.get(kindOf(type).toLowerCase()) ?? [];
    return candidates.flatMap(({ text, read }) => (text.includes(groupOf(type)) ? read() : []));
  }

  /** Puts CRDs aside, and gives the other objects. */
  private take(piece: Piece, file: InputFile): Manifest[] {
    const kinds = kindsNamedIn(piece.text);
    if (!CRD_KINDS.some((kind) => kinds.includes(kind))) return piece.parse();
    let parsed = NEEDED_KINDS.some((kind) => kinds.includes(kind)) ? piece.parse() : undefined;
    const read = () => {
      parsed ??= this.unlessBroken(file, piece.parse);
      return parsed.filter(isCrd).map(({ object }) => object);
    };
    const crd = { text: piece.text, read };
    for (const kind of new Set(kinds.map((name) => name.toLowerCase())))
      if (!this.crds.get(kind)?.push(crd)) this.crds.set(kind, [crd]);
    return parsed?.filter((manifest) => !isCrd(manifest)) ?? [];
  }

  private unlessBroken(file: InputFile, parse: () => Manifest[]): Manifest[] {
    try {
      return parse();
    } catch (error) {
      if (!(error instanceof BrokenFile)) throw error;
      this.broken.push({ file, error });
      return [];
    }
  }
}
