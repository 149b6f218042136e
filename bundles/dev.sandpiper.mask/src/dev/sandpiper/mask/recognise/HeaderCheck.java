package dev.sandpiper.mask.recognise;

import dev.sandpiper.mask.fake.Words;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Column names are never masked, so a file's first row of data must not pass for them. Where no
 * schema vouches for that row, it must show by itself that it is a header.
 */
public final class HeaderCheck {
  private static final Pattern COLUMN_WORD =
      NameWords.anyOf(
          "(?:id, key, ref, code, no, number, name, title, label, subject, topic, description, detail, summary, note, comment, "
              + "remark, text, body, message, content, info, data, value, field, column, type, kind, category, group, tag, status, "
              + "stage, level, source, reason, result, question, answer, feedback, date, time, year, amount, price, cost, total, "
              + "quantity, size, colou?r, address, street, city, town, state, zip, postcode, country, region, location, "
              + "url, website, link, login, user, person, contact, customer, account, company, department, team, role, owner, product, "
              + "item, first, last, bezeichnung, beschreibung, bemerkung, notiz, titel, ort, stadt, land, strasse, straße, adresse, "
              + "kunde, nom, titre, ville, pays, remarque, commentaire, client, nombre, titulo, descripcion, ciudad, pais, nota, "
              + "direccion, cliente, nome, naam)s?$");
  private static final Pattern OTHER_COLUMN_WORD =
      Pattern.compile("(?iu)名前|氏名|姓|名|住所|会社名?|備考|имя|фамилия|город|адрес");
  private static final Pattern PROGRAMMERS_NAME =
      Pattern.compile("\\p{L}\\w*__\\w+|\\p{Ll}+\\p{Lu}\\w*|\\p{L}+(?:_\\p{Alnum}+)+");
  private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");

  /** What one cell of the first row suggests. */
  private enum Sign {
    DATA,
    NONE,
    LIKELY_NAME,
    NAME
  }

  private HeaderCheck() {}

  /**
   * @param samples by field name, of every column that no schema knows
   */
  public static void require(ObjectType object, Map<String, Sample> samples) {
    List<Field> fields = object.fields();
    if (fields.stream().filter(field -> field.is(FieldFlag.UNTYPED)).count() * 2 <= fields.size()) {
      return;
    }
    List<Sign> signs =
        fields.stream().map(field -> sign(object, field, samples.get(field.name()))).toList();
    int data = Collections.frequency(signs, Sign.DATA);
    if (Collections.frequency(signs, Sign.NAME) > data
        || data == 0 && Collections.frequency(signs, Sign.LIKELY_NAME) * 4 >= signs.size()) {
      return;
    }
    throw new RefusedException(
        "The first row of the %s file %s, and a header is never masked. Add a first row that names the columns; or, if that is one, name one of its columns in a rule under `masks`, such as `%s.COLUMN: default`."
            .formatted(
                object.name(),
                data > 0
                    ? "looks like data in column " + (signs.indexOf(Sign.DATA) + 1)
                    : "cannot be told from a row of data",
                object.name()));
  }

  private static Sign sign(ObjectType object, Field field, @Nullable Sample below) {
    String cell = field.name();
    if (!field.is(FieldFlag.UNTYPED)) {
      return field.type().isId() ? Sign.NAME : Sign.LIKELY_NAME;
    }
    if (below == null || YEAR.matcher(cell).matches()) {
      return Sign.NONE;
    }
    if (below.repeatsName() || Sample.isFigure(cell) && cell.length() > 1) {
      return Sign.DATA;
    }
    if (below.holdsOnlyFigures()) {
      return Sample.isFigure(cell) ? Sign.NONE : Sign.NAME;
    }
    if (COLUMN_WORD.matcher(NameWords.of(cell)).find()
        || OTHER_COLUMN_WORD.matcher(cell).matches()
        || Recogniser.byName(object, field).isPresent()) {
      return Sign.LIKELY_NAME;
    }
    if (startsWithFirstName(cell)) {
      return Sign.DATA;
    }
    return PROGRAMMERS_NAME.matcher(cell).matches()
            || Character.isLowerCase(cell.charAt(0)) && below.capitalised()
        ? Sign.LIKELY_NAME
        : Sign.NONE;
  }

  private static boolean startsWithFirstName(String cell) {
    String word = cell.split("[\\s_.]", 2)[0];
    return Words.LOCALES.stream()
        .flatMap(locale -> Words.of(locale).list("first-name").stream())
        .anyMatch(word::equalsIgnoreCase);
  }
}
