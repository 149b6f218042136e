package dev.sandpiper.model.template;

import java.util.List;

/**
 * How a copy's or a load's rows are mapped, cleaned and checked.
 *
 * @param sql statements that change the stage, in their order
 */
public record Migration(List<TableMapping> mappings, List<Sql> sql, CheckSettings checks) {
  public static final Migration NONE = new Migration(List.of(), List.of(), CheckSettings.NONE);

  /** A statement of the user's, and where it stands. */
  public record Sql(String text, Place place) {}
}
