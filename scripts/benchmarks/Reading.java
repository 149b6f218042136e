import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.environment.Session;
import dev.sandpiper.keychain.LazyKeychain;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.salesforce.ConnectionSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Reads the typed text of some objects, and only counts the rows: Reading WORKSPACE ORG OBJECT… */
public final class Reading {
  private Reading() {}

  public static void main(String[] arguments) {
    var rows = new AtomicLong();
    try (Sandpiper sandpiper = Sandpiper.open(Path.of(arguments[0]), new LazyKeychain(Object::new));
        Session session =
            sandpiper.environments().connect(arguments[1], ConnectionSettings.DEFAULT)) {
      Schema schema = sandpiper.environments().currentSchema(session);
      for (String name : List.of(arguments).subList(2, arguments.length)) {
        ObjectType object = schema.requireObject(name);
        List<Field> text =
            object.fields().stream().filter(field -> field.type().isFreeText()).toList();
        session.org().read(object, text, row -> rows.incrementAndGet());
      }
    }
    System.out.println(rows);
  }
}
