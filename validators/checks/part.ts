import { kindOf } from '../schema/value-kinds.js';

export type Path = readonly (string | number)[];

type Scalar = string | number | boolean;
type MappingIn<Type> = Exclude<Type, Scalar | readonly unknown[] | null | undefined>;
type KeyOf<Type> = keyof MappingIn<Type> & string;
type ValueAt<Type, Key extends KeyOf<Type>> = NonNullable<MappingIn<Type>[Key]>;
type ItemOf<Type> = Type extends readonly (infer Item)[] ? Item : never;

/**
 * A place in a document, which may hold anything or nothing. Places that are not written can be
 * reached too, so a check reads half-typed text without guarding each step.
 */
export class Place {
  /** A problem has been reported here, so what the author meant is in doubt. */
  isBroken = false;
  /** The name that a misspelt one here is nearest to. */
  meant?: string;
  private children?: Map<string | number, Place>;

  constructor(
    readonly raw: unknown,
    readonly parent?: Place,
    readonly key?: string | number,
  ) {}

  get path(): Path {
    return this.parent ? [...this.parent.path, this.key!] : [];
  }

  get isWritten(): boolean {
    return this.raw !== undefined;
  }

  /** This place, or one that holds it, is broken. Nothing more is said about it, which prevents cascades. */
  get isInDoubt(): boolean {
    return this.isBroken || (this.parent?.isInDoubt ?? false);
  }

  /** The author left it out, as opposed to misspelling its key. */
  get isAbsent(): boolean {
    return !this.isWritten && !this.isInDoubt;
  }

  get isList(): boolean {
    return Array.isArray(this.raw);
  }

  get isMapping(): boolean {
    return kindOf(this.raw) === 'mapping';
  }

  /** The text here, even if it breaks a rule. */
  get text(): string | undefined {
    return typeof this.raw === 'string' ? this.raw : undefined;
  }

  /** What the text here refers to, forgiving a misspelling that has been reported. */
  get name(): string | undefined {
    return this.meant ?? this.text;
  }

  get keys(): string[] {
    return this.isMapping ? Object.keys(this.raw as object) : [];
  }

  /** Whether this is `holder`, or lies inside it. */
  isWithin(holder: Place): boolean {
    return this === holder || (this.parent?.isWithin(holder) ?? false);
  }

  /** The places of the items of a list. */
  get items(): Place[] {
    return Array.isArray(this.raw) ? this.raw.map((_, index) => this.child(index)) : [];
  }

  child(key: string | number): Place {
    this.children ??= new Map();
    let child = this.children.get(key);
    if (!child) {
      const holder = typeof key === 'number' ? this.isList : this.isMapping;
      const isThere = holder && Object.hasOwn(this.raw as object, key);
      child = new Part(isThere ? (this.raw as Record<string | number, unknown>)[key] : undefined, this, key);
      this.children.set(key, child);
    }
    return child;
  }

  descend(path: Path): Place {
    return path.reduce<Place>((place, key) => place.child(key), this);
  }
}

/** A place that should hold a `Type`. */
export class Part<Type> extends Place {
  /** The scalar here, unless it is in doubt. */
  get value(): Extract<Type, Scalar> | undefined {
    return this.isInDoubt || typeof this.raw === 'object' ? undefined : (this.raw as Extract<Type, Scalar>);
  }

  override get items(): Part<ItemOf<Type>>[] {
    return super.items as Part<ItemOf<Type>>[];
  }

  at<Key extends KeyOf<Type>>(key: Key): Part<ValueAt<Type, Key>> {
    return this.child(key) as Part<ValueAt<Type, Key>>;
  }

  pick<Key extends KeyOf<Type>>(...keys: Key[]): Part<ValueAt<Type, Key>>[] {
    return keys.map((key) => this.at(key));
  }

  /** The place of `key` in each item of this list. */
  each<Key extends KeyOf<ItemOf<Type>>>(key: Key): Part<ValueAt<ItemOf<Type>, Key>>[] {
    return this.items.map((item) => item.at(key));
  }

  /** Whether the value is known, and is none of these. */
  isOtherThan(...values: Extract<Type, Scalar>[]): boolean {
    return this.value !== undefined && !values.includes(this.value);
  }

  /** Whether it is left out, or is known to be none of these. */
  isNot(...values: Extract<Type, Scalar>[]): boolean {
    return this.isAbsent || this.isOtherThan(...values);
  }
}

/** A place and all that it holds. */
export function placesWithin(place: Place): Place[] {
  const children = [...place.items, ...place.keys.map((key) => place.child(key))];
  return [place, ...children.flatMap(placesWithin)];
}
