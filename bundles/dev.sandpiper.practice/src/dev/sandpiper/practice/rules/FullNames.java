package dev.sandpiper.practice.rules;

import dev.sandpiper.practice.save.Change;
import dev.sandpiper.practice.save.ObjectRule;
import dev.sandpiper.practice.save.Transaction;
import dev.sandpiper.practice.store.SObject;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** A person's read-only name follows its parts. */
final class FullNames implements ObjectRule {
  private static final List<String> PARTS =
      List.of("FirstName", "MiddleName", "LastName", "Suffix");

  @Override
  public Set<String> objects() {
    return Set.of("Contact", "Lead", "User");
  }

  @Override
  public void beforeSave(Change change, Transaction transaction) {
    change.row().set("Name", of(change.row()));
  }

  static String of(SObject row) {
    StringJoiner name = new StringJoiner(" ");
    for (String field : PARTS) {
      String part = row.get(field);
      if (part != null) {
        name.add(part);
      }
    }
    return name.toString();
  }
}
