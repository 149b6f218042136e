package dev.sandpiper.practice.rules;

import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.PicklistValue;
import dev.sandpiper.practice.save.Change;
import dev.sandpiper.practice.save.ObjectRule;
import dev.sandpiper.practice.save.RowFailure;
import dev.sandpiper.practice.save.Transaction;
import dev.sandpiper.practice.store.SObject;
import dev.sandpiper.practice.store.Table;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * With state and country picklists, an address's texts follow its codes, and both must be known.
 */
final class Addresses implements ObjectRule {
  private static final String CODE = "Code";

  @Override
  public Set<String> objects() {
    return Set.of("Account", "Contact", "Lead", "Contract", "Order", "Quote", "User");
  }

  @Override
  public boolean governs(Table table) {
    return objects().contains(table.name())
        && table.fields().stream().anyMatch(field -> field.name().endsWith("CountryCode"));
  }

  @Override
  public void beforeSave(Change change, Transaction transaction) {
    for (Field field : change.row().table().fields()) {
      if (field.name().endsWith("CountryCode")) {
        String prefix = field.name().substring(0, field.name().length() - "CountryCode".length());
        settle(change, prefix + "Country", choice -> true);
        String country = change.row().get(field.name());
        settle(
            change,
            prefix + "State",
            choice -> country != null && choice.validFor().contains(country));
      }
    }
  }

  private static void settle(Change change, String text, Predicate<PicklistValue> offered) {
    SObject row = change.row();
    String code = text + CODE;
    boolean byText =
        change.isNew()
            ? row.get(code) == null
            : change.changed(text) && !change.changed(code) && !change.given(code);
    String wanted = row.get(byText ? text : code);
    Optional<PicklistValue> found =
        row.table().type().field(code).stream()
            .flatMap(field -> field.picklist().stream())
            .filter(offered)
            .filter(choice -> (byText ? choice.label() : choice.value()).equalsIgnoreCase(wanted))
            .findFirst();
    if (wanted != null && found.isEmpty()) {
      throw RowFailure.integrity(
          "There's a problem with this state or country. Select one from the list of valid values.",
          text);
    }
    String label = found.map(PicklistValue::label).orElse(null);
    if (!change.isNew()
        && change.given(text)
        && !Objects.requireNonNull(row.get(text)).equalsIgnoreCase(label)) {
      throw RowFailure.integrity("Mismatched integration value and ISO code for field", text);
    }
    row.set(code, found.map(PicklistValue::value).orElse(null));
    row.set(text, label);
  }
}
