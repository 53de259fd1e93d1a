// A failure of the library, and the statuses that the wrapper acts on.

export const NULL = 1;
export const SHORT_BUFFER = 2;
export const NOT_FOUND = 6;

export class LockbaseError extends Error {
  /**
   * @param {number} status One of the statuses in `lockbase.h`.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}
