package dev.sandpiper.mask.recognise;

import dev.sandpiper.mask.Decision;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the objects that set an org up from those that describe people. */
public final class Configuration {
  private static final Set<String> PEOPLE =
      Set.of("account", "contact", "lead", "individual", "user");

  /** Every object has these, whatever it holds. */
  private static final Set<String> BOOKKEEPING =
      Set.of("ownerid", "createdbyid", "lastmodifiedbyid", "setupownerid");

  private static final Set<String> CATALOGUE =
      Set.of(
          "product2",
          "pricebook2",
          "pricebookentry",
          "productcategory",
          "productcatalog",
          "productsellingmodel",
          "recordtype",
          "businessprocess",
          "businesshours",
          "holiday",
          "currencytype",
          "datedconversionrate",
          "profile",
          "userrole",
          "permissionset",
          "opportunitystage",
          "leadstatus",
          "casestatus",
          "taskstatus",
          "taskpriority",
          "contractstatus",
          "orderstatus");

  private final Schema schema;
  private final Set<String> withPersonalField;

  public Configuration(Schema schema, List<Decision> decisions) {
    this.schema = schema;
    this.withPersonalField =
        decisions.stream()
            .filter(each -> each.personal() != null)
            .map(each -> Names.fold(each.object()))
            .collect(Collectors.toSet());
  }

  /** Whether it is a standard catalogue or setup object, whose text is kept by default. */
  public static boolean isCatalogue(ObjectType object) {
    return CATALOGUE.contains(Names.fold(object.name()));
  }

  public boolean includes(ObjectType object) {
    return object.is(ObjectFlag.CUSTOM_SETTING) || !leadsToPeople(object.name());
  }

  private boolean leadsToPeople(String start) {
    Set<String> seen = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(List.of(start));
    while (!open.isEmpty()) {
      String name = Names.fold(open.pop());
      if (PEOPLE.contains(name) || withPersonalField.contains(name)) {
        return true;
      }
      if (seen.add(name) && !CATALOGUE.contains(name)) {
        schema.object(name).stream()
            .flatMap(object -> object.lookups().stream())
            .filter(lookup -> !BOOKKEEPING.contains(Names.fold(lookup.name())))
            .forEach(lookup -> open.addAll(lookup.referenceTo()));
      }
    }
    return false;
  }
}
