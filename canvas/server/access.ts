import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

const CODE_LIFETIME_MS = 5 * 60_000;

/** The token of one run of the server, and the codes that can be traded for it. */
export class Access {
  readonly token = newSecret();
  readonly #codeExpiries = new Map<string, number>();

  hasToken(request: IncomingMessage): boolean {
    return timingSafeEqual(digest(request.headers.authorization ?? ''), digest(`Bearer ${this.token}`));
  }

  /** Other users of the machine can read a browser's command line, so it gets a code that works once. */
  issueCode(): string {
    const code = newSecret();
    this.#codeExpiries.set(`Bearer ${code}`, Date.now() + CODE_LIFETIME_MS);
    return code;
  }

  spendCode({ headers: { authorization = '' } }: IncomingMessage): boolean {
    const expiry = this.#codeExpiries.get(authorization) ?? 0;
    this.#codeExpiries.delete(authorization);
    return Date.now() < expiry;
  }
}

function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** Evens out lengths, which the comparison needs. */
function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
