package dev.sandpiper.formula;

import dev.sandpiper.model.RefusedException;

/** A formula that cannot be compiled. */
public final class FormulaException extends RefusedException {
  private static final long serialVersionUID = 1L;

  FormulaException(String reason, Position at) {
    super(at.after(reason));
  }
}
