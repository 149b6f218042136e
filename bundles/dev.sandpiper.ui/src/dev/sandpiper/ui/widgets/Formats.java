package dev.sandpiper.ui.widgets;

import dev.sandpiper.model.Wording;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Figures and times as the screens spell them. */
public final class Formats {
  private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm");
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss");

  private Formats() {}

  public static String count(long count) {
    return Wording.count(count);
  }

  /** Such as "1 row" or "1,200 rows". */
  public static String count(long count, String noun) {
    return Wording.count(count, noun);
  }

  public static String bytes(long bytes) {
    int power = bytes < 1024 ? 0 : Math.min(4, (63 - Long.numberOfLeadingZeros(bytes)) / 10);
    double size = bytes / Math.pow(1024, power);
    return String.format(
        Locale.US,
        size < 10 && power > 0 ? "%.1f %s" : "%.0f %s",
        size,
        List.of("B", "KB", "MB", "GB", "TB").get(power));
  }

  public static String duration(Duration time) {
    if (time.toMinutes() == 0) {
      return String.format(Locale.US, "%.1f s", time.toMillis() / 1000.0);
    }
    return time.toHours() == 0
        ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
        : time.toHours() + " h " + time.toMinutesPart() + " min";
  }

  public static String moment(Instant moment) {
    return MOMENT.format(moment.atZone(ZoneId.systemDefault()));
  }

  public static String time(Instant moment) {
    return TIME.format(moment.atZone(ZoneId.systemDefault()));
  }

  /** Such as "3 hours ago". */
  public static String age(Instant moment) {
    Duration age = Duration.between(moment, Instant.now());
    if (age.toMinutes() < 1) {
      return "just now";
    }
    if (age.toHours() < 1) {
      return count(age.toMinutes(), "minute") + " ago";
    }
    return (age.toDays() < 1 ? count(age.toHours(), "hour") : count(age.toDays(), "day")) + " ago";
  }

  /** A constant such as {@code IN_DOUBT} as "In doubt". */
  public static String words(Enum<?> constant) {
    return Wording.capitalised(Wording.of(constant));
  }
}
