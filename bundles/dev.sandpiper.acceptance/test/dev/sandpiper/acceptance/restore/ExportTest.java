package dev.sandpiper.acceptance.restore;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/** Deleted accounts and overwritten phone numbers, mended from last week's Data Export. */
class ExportTest extends Production {
  private static final String FROM_EXPORT = "restore --from export/ --to prod --confirm prod";
  private static final String NO_ID = "000000000000000AAA";

  @Test
  void theIncidentIsMendedAndNothingElse() throws IOException {
    String kept = insert("Account", "Name", "Müller 東京", "Phone", "111", "Description", "one\ntwo");
    String binned = insert("Account", "Name", "Binned");
    String purged = insert("Account", "Name", "Purged");
    String ada =
        insert("Contact", "LastName", "Zylinski", "AccountId", purged, "DoNotCall", "true");
    org.update(kept, Map.of("ParentId", purged));
    writePart(
        1,
        "Account.csv",
        """
        "Id","IsDeleted","Name","ParentId","Phone","Description","OwnerId","CreatedDate"
        "%1$s","0","Müller 東京","%3$s","111","one two","%5$s","2020-04-05 06:07:08"
        "%2$s","0","Binned","%4$s","","","%5$s","2020-04-05 06:07:08"
        "%3$s","0","Purged","%4$s","","","%5$s","2020-04-05 06:07:08"
        """
            .formatted(kept, binned, purged, NO_ID, org.userId()));
    writePart(
        2,
        "Contact.csv",
        """
        "Id","IsDeleted","LastName","AccountId","DoNotCall"
        "%s","0","Zylinski","%s","1"
        """
            .formatted(ada, purged));
    org.update(kept, Map.of("Site", "Not in the export"));
    List<String> before = picture();
    org.delete(binned);
    org.delete(purged);
    org.expire(purged);
    org.update(kept, Map.of("Phone", "000"));

    String mend = FROM_EXPORT + " --fields all --missing --by " + org.username();
    assertThat(shell.json(mend + " --plan").codes("notes"))
        .contains("deleter-unknown", "export-read", "letters-lost")
        .doesNotContain("legacy-encoding");
    shell.write("lost.txt", String.join("\n", kept, binned, purged));
    assertThat(actions(shell.json(mend + " --ids lost.txt --plan")))
        .containsExactly(
            "undelete Account 1",
            "recreate Account 1",
            "recreate Contact 1",
            "relink Account 1",
            "revert Account 1");
    shell.run(mend + " --ids lost.txt").exits(0);

    assertThat(picture()).isEqualTo(before);
    assertThat(lines("SELECT DoNotCall FROM Contact")).containsExactly("true");
    assertThat(lines("SELECT Description FROM Account")).contains("one\ntwo");
    assertThat(shell.json(mend).exits(0).total("selected")).isZero();
    shell.run("report 1 --out report.html").exits(0);
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("Restore plan", "re-create", "Data Export");

    create("dev");
    shell.run("restore --from export/ --to dev").exits(0);
    assertThat(shell.lines("dev", "SELECT LastName FROM Contact WHERE AccountId != null"))
        .hasSize(1)
        .doesNotContain("Zylinski");
  }

  @Test
  void aFileThatTheExportLacksIsKnownBeforeTheRun() throws IOException {
    String account = insert("Account", "Name", "Alder");
    String offer = insert("Attachment", "Name", "offer", "ParentId", account, "Body", "aGVsbG8=");
    String lost = insert("Attachment", "Name", "lost", "ParentId", account, "Body", "aGVsbG8=");
    writePart(
        1,
        "Attachment.csv",
        "Id,Name,ParentId\n%s,offer,%3$s\n%s,lost,%3$s\n".formatted(offer, lost, account));
    writePart(2, "Attachments/" + offer, "hello");
    for (String file : List.of(offer, lost)) {
      org.delete(file);
      org.emptyRecycleBin(file);
    }

    assertThat(actions(shell.json(FROM_EXPORT + " --plan")))
        .containsExactly("recreate Attachment 1", "cannot Attachment 1");
    shell.run(FROM_EXPORT).exits(1);
    assertThat(lines("SELECT Name, BodyLength FROM Attachment")).containsExactly("offer|5");
  }

  private void writePart(int number, String name, String rows) throws IOException {
    Path part =
        Files.createDirectories(folder.resolve("export"))
            .resolve("WE_" + org.orgId() + "_" + number + ".ZIP");
    try (var zip = new ZipOutputStream(Files.newOutputStream(part))) {
      zip.putNextEntry(new ZipEntry(name));
      zip.write(rows.getBytes(StandardCharsets.ISO_8859_1));
    }
  }
}
