package dev.sandpiper.practice.store;

import java.math.BigDecimal;
import java.util.Set;

/** Counts live rows and the storage that Salesforce would charge for them. */
public final class Storage {
  public static final String DATA_BYTES = "data bytes";
  public static final String FILE_BYTES = "file bytes";

  private static final Set<String> FREE =
      Set.of(
          "Pricebook2",
          "PricebookEntry",
          "OpportunityLineItem",
          "OrderItem",
          "QuoteLineItem",
          "AccountContactRelation",
          "CampaignMemberStatus",
          "EmailMessageRelation",
          "Organization",
          "UserPermissionAccess",
          "CronJobDetail",
          "CronTrigger",
          "DeleteEvent",
          "FeedTrackedChange",
          "User",
          "UserRole",
          "Profile",
          "Group",
          "RecordType",
          "Attachment",
          "Document",
          "ContentVersion",
          "ContentDocument",
          "ContentDocumentLink");

  private Storage() {}

  public static long rows(Sqlite sql, String object) {
    return Counters.read(sql, rowCounter(object));
  }

  static String rowCounter(String object) {
    return "rows " + object;
  }

  public static long dataBytes(SObject row) {
    String object = row.table().name();
    return switch (object) {
      case "Campaign" -> 8192;
      case "CampaignMember" -> 1024;
      default -> FREE.contains(object) || object.endsWith("History") ? 0 : 2048;
    };
  }

  public static long fileBytes(SObject row) {
    BigDecimal size =
        switch (row.table().name()) {
          case "Attachment", "Document" -> row.number("BodyLength");
          case "ContentVersion" -> row.number("ContentSize");
          default -> null;
        };
    return size == null ? 0 : size.longValue();
  }

  /**
   * @param sign 1 for a row that comes, -1 for one that goes
   */
  public static void count(Counters counters, SObject row, int sign) {
    counters.add(row.table().rowCounter(), sign);
    counters.add(DATA_BYTES, sign * dataBytes(row));
    counters.add(FILE_BYTES, sign * fileBytes(row));
  }
}
