package dev.sandpiper.ui.templates.select;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.PicklistValue;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.soql.Soql;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jface.bindings.keys.KeyStroke;
import org.eclipse.jface.fieldassist.ContentProposal;
import org.eclipse.jface.fieldassist.ContentProposalAdapter;
import org.eclipse.jface.fieldassist.IContentProposal;
import org.eclipse.jface.fieldassist.TextContentAdapter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Text;

/** Offers names and values while they are typed, and on Ctrl+Space. */
final class Completion {
  private static final int MOST = 200;
  private static final Pattern WORD = Pattern.compile("[\\w.]*$");

  /** No field can stand here, and a list would take the Enter that is meant for the form. */
  private static final Pattern AFTER_A_VALUE =
      Pattern.compile("(?i)(?:[')]|\\b(?:\\d+|true|false|null))\\s*$");

  private static final Pattern VALUE_OF_FIELD =
      Pattern.compile(
          "(?i)(\\w+)\\s*(?:!?=|(?:NOT\\s+)?\\b(?:IN|INCLUDES|EXCLUDES)\\s*\\((?:\\s*'[^']*'\\s*,)*)\\s*('[^']*|)$");

  /** What could take the place of the last so many characters before the caret. */
  private record Offer(int typed, Stream<String> words) {}

  private Completion() {}

  /** For one name, or several between commas. */
  static ContentProposalAdapter ofNames(Text text, Supplier<List<String>> names) {
    return attach(
        text,
        before -> {
          String typed = before.substring(before.lastIndexOf(',') + 1).stripLeading();
          return containing(typed, names.get().stream());
        });
  }

  /** For a condition or an order: fields, parents' fields, and picklist values. */
  static void ofSoql(Text text, Supplier<Schema> schema, Supplier<String> object) {
    attach(
        text,
        before ->
            schema
                .get()
                .object(object.get())
                .map(type -> soql(schema.get(), type, before))
                .orElse(new Offer(0, Stream.empty())));
  }

  static List<String> valuesOf(ObjectType object, String field) {
    return object.field(field).stream()
        .flatMap(it -> it.picklist().stream())
        .map(PicklistValue::value)
        .toList();
  }

  private static Offer soql(Schema schema, ObjectType object, String before) {
    Matcher value = VALUE_OF_FIELD.matcher(before);
    if (value.find() && !inText(before.substring(0, value.start()))) {
      return containing(value.group(2), valuesOf(object, value.group(1)).stream().map(Soql::quote));
    }
    String typed = WORD.matcher(before).results().findFirst().orElseThrow().group();
    Stream<Stream<String>> parents =
        object.lookups().stream()
            .filter(
                lookup ->
                    lookup.referenceTo().size() == 1
                        && Names.fold(typed)
                            .startsWith(Names.fold(lookup.relationshipName() + ".")))
            .flatMap(
                lookup ->
                    schema
                        .object(lookup.referenceTo().get(0))
                        .map(
                            parent ->
                                testable(parent)
                                    .map(name -> lookup.relationshipName() + "." + name))
                        .stream());

    return containing(
        typed,
        inText(before) || AFTER_A_VALUE.matcher(before).find()
            ? Stream.empty()
            : Stream.concat(testable(object), parents.flatMap(names -> names)));
  }

  private static boolean inText(String before) {
    return before.replace("\\'", "").chars().filter(c -> c == '\'').count() % 2 == 1;
  }

  static Stream<String> testable(ObjectType object) {
    return object.fields().stream()
        .filter(field -> field.is(FieldFlag.FILTERABLE))
        .map(Field::name);
  }

  /** Nothing once a whole word is typed, so that the list does not stand in the way. */
  private static Offer containing(String typed, Stream<String> words) {
    List<String> matching =
        words
            .filter(word -> Names.fold(word).contains(Names.fold(typed)))
            .sorted(
                Comparator.comparing(
                        (String word) -> !Names.fold(word).startsWith(Names.fold(typed)))
                    .thenComparing(String.CASE_INSENSITIVE_ORDER))
            .toList();
    return new Offer(
        typed.length(),
        matching.stream().anyMatch(typed::equalsIgnoreCase) ? Stream.empty() : matching.stream());
  }

  private static ContentProposalAdapter attach(Text text, Function<String, Offer> offers) {
    var adapter =
        new ContentProposalAdapter(
            text,
            new TextContentAdapter(),
            (contents, caret) -> {
              Offer offer = offers.apply(contents.substring(0, caret));
              String head = contents.substring(0, caret - offer.typed());
              return offer
                  .words()
                  .limit(MOST)
                  .map(
                      word ->
                          new ContentProposal(
                              head + word + contents.substring(caret),
                              word,
                              null,
                              head.length() + word.length()))
                  .toArray(IContentProposal[]::new);
            },
            KeyStroke.getInstance(SWT.CTRL, ' '),
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.'".toCharArray());
    adapter.setProposalAcceptanceStyle(ContentProposalAdapter.PROPOSAL_REPLACE);
    adapter.addContentProposalListener(
        (IContentProposal chosen) -> text.setSelection(chosen.getCursorPosition()));
    text.setToolTipText("Ctrl+Space lists what can be typed here");
    return adapter;
  }
}
