package dev.sandpiper.ui.tasks;

import dev.sandpiper.engine.schedule.Mail;
import dev.sandpiper.engine.schedule.MailServer;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.yaml.Shapes;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.FormDialog;
import dev.sandpiper.ui.widgets.Forms;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Sets up the server that schedules send their mail through. */
final class MailDialog extends FormDialog {
  private final Mail mail;
  private final Optional<MailServer> known;
  private Runnable save = () -> {};

  MailDialog(Shell window, Mail mail, Optional<MailServer> known) {
    super(window, "Mail Server", "Save");
    this.mail = mail;
    this.known = known;
  }

  @Override
  protected void createForm(Composite form) {
    Composite grid = Forms.grid(form, 2);
    Text host = field(grid, "SMTP server", "smtp.example.com", MailServer::host);
    Combo security =
        Forms.combo(
            grid, "Encryption", List.of("STARTTLS", "TLS", "None, for a server on this machine"));
    security.select(known.map(server -> server.security().ordinal()).orElse(0));
    Text port =
        field(grid, "Port", "587, or 465 for TLS", server -> Integer.toString(server.port()));
    Text user = field(grid, "User", "Empty if it needs no sign-in", MailServer::user);
    Text password = Forms.text(grid, "Password", "", SWT.PASSWORD);
    Text from = field(grid, "Sender", "sandpiper@example.com", MailServer::from);
    Text test = Forms.text(grid, "Send a test to", "Optional");
    Forms.hint(
        form,
        "The password goes to secure storage. A mail has counts and causes, and no record data.");
    if (known.isPresent()) {
      Forms.link(
          form,
          "Remove this server and its password",
          () ->
              finish(
                  "Removing",
                  progress -> {
                    mail.forget();
                    return true;
                  },
                  done -> {}));
    }
    save =
        () -> {
          MailServer.Security chosen = MailServer.Security.values()[security.getSelectionIndex()];
          String digits = port.getText().strip();
          int number =
              digits.isEmpty()
                  ? chosen.usualPort()
                  : Shapes.wholeNumber(digits, 0, Integer.MAX_VALUE).orElse(0);
          var server =
              new MailServer(
                  host.getText().strip(),
                  number,
                  chosen,
                  user.getText().strip(),
                  from.getText().strip());
          String secret = password.getText();
          String tester = test.getText().strip();
          finish(
              "Saving",
              progress -> {
                mail.setUp(server, secret);
                if (!tester.isEmpty()) {
                  mail.sendTest(tester);
                }
                return server;
              },
              done -> {});
        };
  }

  @Override
  protected void okPressed() {
    try {
      save.run();
    } catch (RefusedException e) {
      say(Tone.DANGER, Failures.message(e));
    }
  }

  private Text field(
      Composite grid, String label, String prompt, Function<MailServer, String> value) {
    Text text = Forms.text(grid, label, prompt);
    text.setText(known.map(value).orElse(""));
    return text;
  }
}
