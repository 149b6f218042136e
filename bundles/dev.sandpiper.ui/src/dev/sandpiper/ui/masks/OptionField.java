package dev.sandpiper.ui.masks;

import dev.sandpiper.mask.MaskOption;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Wording;
import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.widgets.Forms;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;

/** The label and the field for one option of a mask. */
final class OptionField {
  private static final String UNSET = "Default";

  private OptionField() {}

  /** Adds both to a two-column parent; {@code changed} gets no values for an emptied field. */
  static Control create(
      Composite parent,
      MaskOption option,
      List<String> choices,
      List<String> values,
      Consumer<List<String>> changed) {
    String label = label(option.name());
    String fallback = Objects.requireNonNullElse(option.defaultValue(), "");
    String value = values.isEmpty() ? fallback : values.get(0);
    return switch (option.kind()) {
      case CHOICE -> {
        boolean mayBeUnset = !option.required() && fallback.isEmpty();
        yield choice(
            parent,
            label,
            mayBeUnset ? Stream.concat(Stream.of(UNSET), choices.stream()).toList() : choices,
            value.isEmpty() ? UNSET : value,
            changed);
      }
      case BOOLEAN -> {
        Forms.label(parent, "");
        Button check = Forms.check(parent, label, on -> changed.accept(List.of(on.toString())));
        check.setSelection(List.of("true", "yes", "on").contains(Names.fold(value)));
        yield check;
      }
      case LIST -> {
        Text lines = multiLine(parent, label + "\n(one a line)", label, String.join("\n", values));
        lines.addModifyListener(event -> changed.accept(lines.getText().lines().toList()));
        yield lines;
      }
      case FORMULA -> single(multiLine(parent, label, label, String.join("", values)), changed);
      default -> {
        Text text = Forms.text(parent, label, prompt(option, fallback));
        ((GridData) text.getLayoutData()).widthHint = 60;
        text.setText(String.join("", values));
        yield single(text, changed);
      }
    };
  }

  /** A name such as {@code keepLength} or {@code keep-length} as "Keep length". */
  private static String label(String name) {
    String words = Names.fold(name.replaceAll("(?<=[a-z])(?=[A-Z])|-", " "));
    return Wording.capitalised(words);
  }

  private static Combo choice(
      Composite parent,
      String label,
      List<String> choices,
      String value,
      Consumer<List<String>> changed) {
    Combo combo = Forms.combo(parent, label, choices);
    ((GridData) combo.getLayoutData()).widthHint = 60;
    combo.deselectAll();
    choices.stream().filter(value::equalsIgnoreCase).forEach(it -> combo.select(combo.indexOf(it)));
    combo.addListener(
        SWT.Selection,
        event ->
            changed.accept(combo.getText().equals(UNSET) ? List.of() : List.of(combo.getText())));
    return combo;
  }

  private static Text multiLine(Composite parent, String label, String name, String value) {
    Forms.label(parent, label);
    Text text = Forms.lines(parent, name);
    text.setFont(Fonts.CODE.font());
    text.setText(value);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(60, 4 * text.getLineHeight())
        .applyTo(text);
    return text;
  }

  private static Text single(Text text, Consumer<List<String>> changed) {
    text.addModifyListener(
        event -> changed.accept(text.getText().isEmpty() ? List.of() : List.of(text.getText())));
    return text;
  }

  private static String prompt(MaskOption option, String fallback) {
    if (!fallback.isEmpty()) {
      return fallback;
    }
    return option.kind() == MaskOption.Kind.DATE
        ? "yyyy-mm-dd"
        : option.required() ? "Required" : "";
  }
}
