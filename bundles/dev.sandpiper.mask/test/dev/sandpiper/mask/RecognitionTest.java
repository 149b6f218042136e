package dev.sandpiper.mask;

import static dev.sandpiper.mask.Setup.field;
import static dev.sandpiper.mask.Setup.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.mask.Decision.Outcome;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecognitionTest {
  @ParameterizedTest
  @CsvSource({
    "npe01__WorkEmail__c, STRING, e-mail",
    "E-Mail Address, STRING, e-mail",
    "EMAILADDRESS, STRING, e-mail",
    "Cell_2__c, DOUBLE, phone",
    "D.O.B., DATE, date",
    "Geb_Datum__c, DATE, date",
    "Handy__c, DOUBLE, phone",
    "first_name, STRING, first name",
    "Nachname, STRING, last name",
    "Customer_Name__c, STRING, person's name",
    "Date_of_Birth__c, DATE, date",
    "SSN__c, DOUBLE, identifies",
    "Salary__c, CURRENCY, sensitive",
    "GenderIdentity, PICKLIST, sensitive",
    "Home__Latitude__s, DOUBLE, location",
    "Postcode__c, STRING, address",
    "Secret__c, ENCRYPTED_STRING, encrypts",
    "Last_Login_IP__c, STRING, IP address",
    "Employer__c, STRING, company"
  })
  void personalFieldsAreMaskedWithTheirReason(String name, FieldType type, String reason) {
    Decision decision = Setup.of("Thing__c", field(name, type, 80)).decision(name);
    assertThat(decision.personal()).contains(reason);
    assertThat(decision.outcome()).isEqualTo(Outcome.MASKED);
  }

  @ParameterizedTest
  @CsvSource({
    "HasOptedOutOfEmail, BOOLEAN, KEPT", "EmailBouncedDate, DATETIME, KEPT",
        "Mobile_Revenue__c, CURRENCY, KEPT", "Phone_Calls__c, DOUBLE, KEPT",
    "State__c, PICKLIST, CHOICES_KEPT", "Capacity__c, DOUBLE, KEPT",
        "Electricity__c, STRING, MASKED", "Email_Campaign__c, STRING, MASKED",
    "Product_Family_Name__c, STRING, MASKED", "Subject, COMBOBOX, MASKED",
        "Real_Estate__c, STRING, MASKED"
  })
  void otherFieldsAreMaskedOnlyIfFreelyTyped(String name, FieldType type, Outcome outcome) {
    Decision decision = Setup.of("Thing__c", field(name, type, 80)).decision(name);
    assertThat(decision.personal()).isNull();
    assertThat(decision.outcome()).isEqualTo(outcome);
  }

  @Test
  void labelsAndComplianceMetadataCountToo() {
    Setup setup =
        Setup.of(
            "Thing__c",
            Field.builder("F1__c", FieldType.DATE).label("Birthday").build(),
            Field.builder("F2__c", FieldType.TIME).classifications(List.of("PII")).build(),
            Field.builder("F3__c", FieldType.INT).classifications(List.of("Public")).build());
    assertThat(setup.plan().decisions())
        .extracting(Decision::personal)
        .containsExactly(
            "Its label suggests a date in someone's life", "The org classifies it as PII", null);
    assertThat(setup.row("2000-01-01", "10:00:00.000Z", "7"))
        .doesNotContain("2000-01-01", "10:00:00.000Z")
        .endsWith("7");
  }

  @Test
  void aCatalogueIsKeptButForWhatOneSampleShowsToBePersonal() {
    ObjectType product = Setup.object("Product2", text("Name"), text("Owner__c"));
    Rows rows = new Rows(Map.of(product, List.of(List.of("Lamp", "ann@acme.com"))), false);
    Setup setup = new Setup(product);
    setup.source = rows;
    assertThat(setup.row("Lamp", "ann@acme.com")).startsWith("Lamp").doesNotContain("ann@acme.com");
    assertThat(rows.queries).singleElement().matches(query -> query.limit().isPresent());
  }

  @ParameterizedTest
  @CsvSource({
    "Score, 12.5, KEPT",
    "Score, -999999, KEPT",
    "Score, 1234567.25, KEPT",
    "When, 2024-03-10T10:00:00Z, KEPT",
    "When, 10/03/2024, KEPT",
    "Flag, TRUE, KEPT",
    "Link, 001P000001vkheIIAQ, KEPT",
    "Score, 1234567, MASKED",
    "Score, 4155550101.0, MASKED",
    "Link, Featherstonehau, MASKED",
    "Link, 400000123456789, MASKED",
    "Zip, 12345, MASKED",
    "dob, 2024-03-10, MASKED"
  })
  void anUntypedColumnIsJudgedOnAllItsValues(String name, String last, Outcome outcome) {
    ObjectType file = Setup.object("Sheet", field(name, FieldType.STRING, 0, FieldFlag.UNTYPED));
    List<List<String>> values = new ArrayList<>(Collections.nCopies(500, List.of("1")));
    values.add(List.of(last));
    Setup setup = new Setup(file);
    assertThat(setup.decision(name).outcome()).isEqualTo(Outcome.MASKED);
    setup.source = new Rows(Map.of(file, values), true);
    assertThat(setup.decision(name).outcome()).isEqualTo(outcome);
  }

  @Test
  void configurationHasNoPersonalFieldAndNoPathToPeople() {
    Setup setup =
        new Setup(
            Setup.object(
                "Rate__c",
                text("Name"),
                Setup.lookup("OwnerId", "User"),
                Setup.lookup("Parent__c", "Rate__c")),
            Setup.object("Line__c", text("Name"), Setup.lookup("Visit__c", "Visit__c")),
            Setup.object("Visit__c", text("Name"), Setup.lookup("Contact__c", "Contact")),
            Setup.object("Guide__c", text("Phone__c")));
    assertThat(setup.plan().configuration()).containsExactly("Rate__c");
    assertThat(setup.rule("Rate__c.*", "keep").plan().configuration()).isEmpty();
  }
}
