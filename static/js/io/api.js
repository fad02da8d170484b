// The JSON API. The browser adds the sign-in cookie by itself.

import { sentence } from '../core/format.js';

const TIMEOUT = 30_000;

/** A refusal by the server, or with status 0 and code `offline`, no answer. Its message is fit to show. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{code: string, detail: string} & Record<string, unknown>} problem
   * @param {number} retryAfter Seconds that the server asks to be left alone for, or 0.
   */
  constructor(status, problem, retryAfter = 0) {
    super(sentence(problem.detail));
    this.status = status;
    this.code = problem.code;
    this.problem = problem;
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may well succeed later. */
  get transient() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/**
 * @param {'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} method
 * @param {string} path What follows `/api/v1`.
 * @param {object} [body]
 * @param {AbortSignal} [signal] Takes the timeout's place. Aborting rejects with its reason, no `ApiError`.
 * @returns {Promise<any>} The answer, or null for a 204.
 * @throws {ApiError}
 */
export async function api(method, path, body, signal) {
  let response;
  let answer;
  try {
    response = await fetch(`/api/v1${path}`, {
      method,
      headers: body ? { 'Content-Type': 'application/json' } : {},
      body: body && JSON.stringify(body),
      signal: signal ?? AbortSignal.timeout(TIMEOUT),
    });
    if (response.ok) return response.status === 204 ? null : await response.json();
    answer = await response.json().catch(() => null);
  } catch {
    signal?.throwIfAborted();
    throw new ApiError(0, { code: 'offline', detail: 'The server cannot be reached. Check your connection.' });
  }
  // A proxy in front of the server has error pages of its own.
  const problem = answer?.detail ? answer : { code: 'internal', detail: `The server answered ${response.status}.` };
  throw new ApiError(response.status, problem, Number(response.headers.get('Retry-After')) || 0);
}

/**
 * For a page that asks again and again: when the server is busy, this waits as long as it says, a few times over.
 * @param {'GET' | 'POST'} method
 * @param {string} path
 * @param {object | undefined} body
 * @param {AbortSignal} signal
 */
export async function patiently(method, path, body, signal) {
  for (let triesLeft = 4; ; triesLeft--) {
    try {
      return await api(method, path, body, signal);
    } catch (error) {
      if (!(error instanceof ApiError) || !error.retryAfter || error.retryAfter > 15 || triesLeft === 0) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000 * error.retryAfter));
    }
  }
}

/**
 * What to tell the player about anything that was thrown.
 * @param {unknown} error
 */
export const messageOf = (error) => sentence(error instanceof Error ? error.message : String(error));
