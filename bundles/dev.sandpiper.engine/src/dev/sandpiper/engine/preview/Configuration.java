package dev.sandpiper.engine.preview;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.template.format.MaskSection;
import java.util.List;

/** Objects that look like configuration, which masking would only spoil. */
public final class Configuration {
  private Configuration() {}

  /**
   * The request with a {@code keep} rule for each such object. A template's file gets the rules
   * too.
   */
  public static RunRequest keep(Preview preview, RunRequest request) {
    List<String> objects = preview.masks(request).configuration();
    if (objects.isEmpty()) {
      return request;
    }
    if (request.file() != null) {
      // Read again, so that what one command adds to the request stays out of the file.
      RunRequest.of(request.file()).rewrite(MaskSection.keepObjects(objects));
    }
    return request.edited(MaskSection.keepObjects(objects));
  }
}
