/** Why a call was refused. Later releases may add codes. */
export type ErrorCode =
  | "syntax"
  | "invalid"
  | "limit"
  | "duplicate_entity"
  | "duplicate_joint"
  | "unknown_entity"
  | "unknown_joint"
  | "unknown_shape"
  | "unknown_field"
  | "out_of_history"
  | "diverged"
  | "unstable"
  | "wrong_base"
  | "other_dimension"
  | "not_loaded"
  | "freed"
  | "out_of_memory"
  | "poisoned"
  | (string & {});

/** What every refused call throws. A refused command has changed nothing. */
export class BoxlockError extends Error {
  override readonly name = "BoxlockError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
