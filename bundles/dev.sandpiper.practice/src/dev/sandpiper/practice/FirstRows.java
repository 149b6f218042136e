package dev.sandpiper.practice;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.RecordType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.practice.save.Transaction;
import dev.sandpiper.practice.store.Identity;
import dev.sandpiper.practice.store.SObject;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The rows that every org starts with. Those of an object that the schema lacks are left out. */
final class FirstRows {
  private final Transaction transaction;
  private final Identity identity;

  FirstRows(Transaction transaction) {
    this.transaction = transaction;
    identity = transaction.identity();
  }

  void add() {
    add(
        "Organization",
        identity.orgId(),
        Map.of(
            "Name",
            identity.settings().name(),
            "IsSandbox",
            String.valueOf(!identity.settings().production()),
            "OrganizationType",
            "Enterprise Edition",
            "InstanceName",
            "LOCAL",
            "DefaultLocaleSidKey",
            "en_US",
            "LanguageLocaleKey",
            "en_US",
            "TimeZoneSidKey",
            Identity.TIME_ZONE.getId(),
            "FiscalYearStartMonth",
            "1",
            "Country",
            "US"));
    String administrator = addNew("Profile", "00e", Map.of("Name", "System Administrator"));
    String standard = addNew("Profile", "00e", Map.of("Name", "Standard User"));
    addUser(identity.userId(), "Admin", administrator, true);
    addNew("UserPermissionAccess", "0up", Map.of());
    addUser(identity.series().randomId("005"), "Sales", standard, true);
    addUser(identity.series().randomId("005"), "Support", standard, true);
    addUser(identity.series().randomId("005"), "Former", standard, false);
    addNew(
        "Group",
        "00G",
        Map.of("Name", "Support Queue", "DeveloperName", "Support_Queue", "Type", "Queue"));
    addNew(
        "Pricebook2",
        "01s",
        Map.of("Name", "Standard Price Book", "IsStandard", "true", "IsActive", "true"));
    addFeatureRows();
    for (ObjectType object : transaction.catalog().schema().objects()) {
      for (RecordType type : object.recordTypes()) {
        Map<String, String> values =
            new HashMap<>(
                Map.of(
                    "Name",
                    type.name(),
                    "DeveloperName",
                    type.nameInNamespace(),
                    "IsPersonType",
                    String.valueOf(type.personType()),
                    "SobjectType",
                    object.name(),
                    "IsActive",
                    String.valueOf(type.active())));
        type.namespace().ifPresent(prefix -> values.put("NamespacePrefix", prefix));
        add("RecordType", Objects.requireNonNull(type.id()), values);
      }
    }
  }

  private void addFeatureRows() {
    Schema schema = transaction.catalog().schema();

    schema
        .object("Account")
        .flatMap(account -> account.field("CurrencyIsoCode"))
        .ifPresent(
            field ->
                field
                    .picklist()
                    .forEach(
                        code ->
                            addNew(
                                "CurrencyType",
                                "01L",
                                Map.of(
                                    "IsoCode",
                                    code.value(),
                                    "ConversionRate",
                                    "1",
                                    "DecimalPlaces",
                                    "2",
                                    "IsActive",
                                    "true",
                                    "IsCorporate",
                                    String.valueOf(code.value().equals(field.defaultValue()))))));
  }

  private void addUser(String id, String role, String profile, boolean active) {
    String alias = Names.fold(role);
    Map<String, String> values =
        new HashMap<>(
            Map.of(
                "Username",
                identity.username(alias),
                "FirstName",
                "Practice",
                "LastName",
                role,
                "Name",
                "Practice " + role,
                "Alias",
                alias,
                "CommunityNickname",
                alias,
                "ProfileId",
                profile,
                "IsActive",
                String.valueOf(active)));
    values.putAll(
        Map.of(
            "Email",
            alias + "@practice.example" + (identity.settings().production() ? "" : ".invalid"),
            "TimeZoneSidKey",
            Identity.TIME_ZONE.getId(),
            "LocaleSidKey",
            "en_US",
            "LanguageLocaleKey",
            "en_US",
            "EmailEncodingKey",
            "UTF-8"));
    add("User", id, values);
  }

  private String addNew(String object, String keyPrefix, Map<String, String> values) {
    String id = identity.series().randomId(keyPrefix);
    add(object, id, values);
    return id;
  }

  private void add(String object, String id, Map<String, String> values) {
    transaction
        .catalog()
        .table(object)
        .ifPresent(
            table -> {
              SObject row = table.blank();
              row.set(Field.ID, id);
              values.forEach(row::set);
              transaction.add(row);
            });
  }
}
