package dev.sandpiper.ui.templates.pages;

import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.ShapeSection;
import dev.sandpiper.model.yaml.Key;
import dev.sandpiper.ui.templates.editor.Editing;
import dev.sandpiper.ui.templates.editor.KeyForm;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.widgets.Forms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;

/** What stands in for the users, record types and picklist values that the target lacks. */
final class ShapesPage implements Page {
  private final List<Page> parts = new ArrayList<>();
  private final Editing<Template> editing;

  ShapesPage(Composite parent, Editing<Template> editing) {
    this.editing = editing;
    Composite cards = Forms.grid(Forms.scrollingPage(parent), 2);
    ((GridLayout) cards.getLayout()).makeColumnsEqualWidth = true;

    Composite card = Forms.card(cards);
    KeyForm users = form(card, "Owners and Users");
    users.add("Fallback owner", ShapeSection.FALLBACK_OWNER, ShapeSection.USERS.name());
    users.add("Create missing users", ShapeSection.CREATE, ShapeSection.USERS.name());
    users.add("Keep audit fields", ShapeSection.AUDIT_FIELDS);
    Forms.hint(
        card,
        "Users match by username or e-mail, and queues by name. Missing and inactive owners give way to the fallback owner, or else to the running user.");
    substitutes(
        card, "user", "Username, e-mail, queue or Id", ShapeSection.USERS, ShapeSection.USER_MAP);

    card = Forms.card(cards);
    KeyForm types = form(card, "Record Types and Picklists");
    types.add("Use the default type", ShapeSection.USE_DEFAULT, ShapeSection.RECORD_TYPES.name());
    types.add("Missing picklist values", ShapeSection.MISSING_VALUES);
    Forms.hint(
        card,
        "Record types match by namespace and developer name. One that the target lacks stops the run until it has a substitute, or the default may stand in.");
    substitutes(
        card,
        "record type",
        "Object.DeveloperName",
        ShapeSection.RECORD_TYPES,
        ShapeSection.TYPE_MAP);
  }

  @Override
  public void refresh() {
    parts.forEach(Page::refresh);
  }

  private KeyForm form(Composite card, String title) {
    Forms.heading(card, title);
    KeyForm form = new KeyForm(card, editing);
    parts.add(form);
    return form;
  }

  private void substitutes(
      Composite card, String noun, String prompt, Key<?> section, Key<Map<String, String>> map) {
    parts.add(new SubstitutesForm(card, editing, noun, prompt, map, section.name()));
  }
}
