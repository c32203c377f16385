import type { Draft } from '../../../custom-views/drafts/drafts.js';
import type { SavedDocument, SaveRequest, StoredDocument } from '../../operations/documents.js';
import { messageOf } from '../message-of.js';
import { request, RequestError } from '../server/request.js';
import { Store } from '../store.js';
import {
  hasChanges,
  isDraftBehind,
  openDocument,
  reconcile,
  takeFile,
  edit,
  type DocumentState,
} from './document-state.js';

const DRAFT_DELAY_MS = 250;
/** Browsers let a request outlive its page only while its body is under 64 KiB. */
const MAX_KEEPALIVE_LENGTH = 20_000;

/** Keeps one document's text in step with the server. It outlives the page that shows it, so leaving loses nothing. */
export class DocumentSession {
  readonly id = crypto.randomUUID();
  /** Undefined until the document is first read. */
  readonly state = new Store<DocumentState | undefined>(undefined);
  /** Why the document could not be read, or its draft not be kept. */
  readonly failure = new Store<string | undefined>(undefined);
  #queue: Promise<unknown> = Promise.resolve();
  #turnsLeft = 0;
  #isDraftWaiting = false;
  #isRefreshWaiting = false;

  constructor(public key: string) {}

  update(change: (state: DocumentState) => DocumentState): void {
    this.#apply(change);
    // Not put off by further edits, or steady typing would never be kept.
    if (this.#isDraftWaiting) return;
    this.#isDraftWaiting = true;
    setTimeout(() => {
      this.#isDraftWaiting = false;
      this.#inBackground(() => this.#writeDraft());
    }, DRAFT_DELAY_MS);
  }

  /** Sends the draft now. False when it may not arrive, so that the user is asked before the page goes. */
  keepDraftBeforeLeaving(): boolean {
    const state = this.state.get();
    if (!state || !isDraftBehind(state)) return true;
    const isWayClear = this.#turnsLeft === 0 && !this.failure.get() && state.conflict?.with !== 'draft';
    this.#inBackground(() => this.#writeDraft());
    return isWayClear && state.text.length < MAX_KEEPALIVE_LENGTH;
  }

  refresh(): void {
    if (this.#isRefreshWaiting) return;
    this.#isRefreshWaiting = true;
    this.#inBackground(async () => {
      this.#isRefreshWaiting = false;
      await this.#read();
      await this.#writeDraft();
    });
  }

  /** Resolves once the state has taken in what the server holds. */
  reread(): Promise<void> {
    return this.#inTurn(() => this.#read());
  }

  /** Afterwards `key` is that of the file written. */
  save(as?: SaveRequest['as']): Promise<SavedDocument> {
    return this.#inTurn(async () => {
      const { text, baseVersion, draft, stored } = this.state.get()!;
      const body: SaveRequest = {
        text,
        as,
        baseVersion: stored.file && baseVersion,
        draftVersion: draft?.version ?? null,
      };
      try {
        const saved = await request<SavedDocument>(`${this.#route}/save`, { method: 'POST', body });
        const clean = takeFile({ stored: { file: saved.file, draft: null }, draft: null });
        this.key = saved.key;
        this.update((state) => (state.text === text ? clean : edit(clean, state.text)));
        return saved;
      } catch (error) {
        if (isChangedElsewhere(error)) await this.#read();
        throw error;
      }
    });
  }

  get #route(): string {
    return `/api/canvas/documents/${encodeURIComponent(this.key)}`;
  }

  async #read(): Promise<void> {
    const stored = await request<StoredDocument>(this.#route);
    const state = this.state.get();
    this.state.set(state ? reconcile(state, stored) : openDocument(stored));
  }

  async #writeDraft(): Promise<void> {
    const state = this.state.get();
    if (!state || state.conflict?.with === 'draft' || !isDraftBehind(state)) return;
    const { text, baseVersion } = state;
    const body = {
      content: hasChanges(state) ? { text, baseVersion } : null,
      replaces: state.draft?.version ?? null,
    };
    const keepalive = text.length < MAX_KEEPALIVE_LENGTH;
    try {
      const draft = await request<Draft | null>(`${this.#route}/draft`, { method: 'PUT', body, keepalive });
      this.#apply((latest) => ({ ...latest, draft, stored: { ...latest.stored, draft } }));
    } catch (error) {
      if (!isChangedElsewhere(error)) throw error;
      this.refresh();
    }
  }

  #apply(change: (state: DocumentState) => DocumentState): void {
    this.state.set(change(this.state.get()!));
  }

  /** Reads and writes take turns, so news of our own write is only read once its answer has been taken in. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#turnsLeft++;
    const result = this.#queue.then(work).finally(() => this.#turnsLeft--);
    this.#queue = result.catch(() => {});
    return result;
  }

  #inBackground(work: () => Promise<void>): void {
    this.#inTurn(work).then(
      () => this.failure.set(undefined),
      (error: unknown) => this.failure.set(messageOf(error)),
    );
  }
}

function isChangedElsewhere(error: unknown): boolean {
  return error instanceof RequestError && error.code === 'changed';
}
