package dev.sandpiper.salesforce.describe;

import com.sforce.soap.partner.QueryResult;
import com.sforce.soap.partner.sobject.SObject;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.salesforce.api.Purpose;
import dev.sandpiper.salesforce.api.Session;
import dev.sandpiper.salesforce.api.Soql;
import dev.sandpiper.salesforce.api.Wsc;
import dev.sandpiper.salesforce.error.ApiException;
import dev.sandpiper.salesforce.error.LostReplyException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The compliance categories and sensitivity levels that an org's admins gave its fields. */
final class Classifications {
  /** Short of SOQL's 100,000 characters by room for the rest of the statement. */
  private static final int ROOM_FOR_NAMES = 99_000;

  private final Session session;

  Classifications(Session session) {
    this.session = session;
  }

  /** By {@code Object.Field}. Empty for a user who may not view the org's setup. */
  Map<String, List<String>> read(List<ObjectType> objects, Consumer<Finding> findings) {
    List<String> names =
        objects.stream()
            .filter(object -> object.is(ObjectFlag.CREATEABLE) && object.is(ObjectFlag.QUERYABLE))
            .map(object -> Soql.quote(object.name()))
            .toList();
    Map<String, List<String>> found = Names.map();
    try {
      // FieldDefinition must be filtered by object, and takes no OR.
      for (String list : Soql.lists(names, ROOM_FOR_NAMES)) {
        collect("ComplianceGroup", list, found);
        collect("SecurityClassification", list, found);
      }
    } catch (ApiException | LostReplyException e) {
      if (!(e instanceof ApiException refusal && refusal.is("INVALID_TYPE"))) {
        findings.accept(
            Finding.note(
                "classifications-unread",
                "",
                0,
                "The org would not give its data classifications, so personal fields are recognised by name and type alone."));
      }
    }
    return found;
  }

  /** By SOAP, whose statements have room for the names of thousands of objects. */
  private void collect(String column, String objects, Map<String, List<String>> found) {
    String soql =
        "SELECT EntityDefinition.QualifiedApiName, QualifiedApiName, %s FROM FieldDefinition WHERE EntityDefinition.QualifiedApiName IN (%s) AND %s != null"
            .formatted(column, objects, column);
    String locator = null;
    do {
      String more = locator;
      QueryResult page =
          session.call(
              Purpose.READ,
              Wsc.soap(
                  soap -> {
                    soap.setQueryOptions(2_000);
                    return more == null ? soap.query(soql) : soap.queryMore(more);
                  }));
      for (SObject field : page.getRecords()) {
        if (field != null && field.getField(column) instanceof String values) {
          String name =
              field.getChild("EntityDefinition").getField("QualifiedApiName")
                  + "."
                  + field.getField("QualifiedApiName");
          found.computeIfAbsent(name, key -> new ArrayList<>()).addAll(List.of(values.split(";")));
        }
      }
      locator = page.isDone() ? null : page.getQueryLocator();
    } while (locator != null);
  }
}
