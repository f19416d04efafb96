export type JoysimErrorCode =
  | 'invalid-argument'
  | 'unknown-handle'
  | 'disposed'
  | 'invalid-document'
  | 'invalid-save'
  | 'limit-exceeded'
  | 'out-of-memory'
  | 'busy'
  | 'conflict'
  | 'poisoned';

/** What every failed call throws. The call has changed nothing, unless its own page says so. */
export class JoysimError extends Error {
  code: JoysimErrorCode;
  /** The option or document path at fault, such as `entities[2].transform.scale`. */
  declare path?: string;

  constructor(code: JoysimErrorCode, message: string, path?: string) {
    super(message);
    this.code = code;
    if (path) {
      this.path = path;
    }
  }

  override name = 'JoysimError';
}
