package dev.sandpiper.mask.type;

import dev.sandpiper.mask.Trait;
import dev.sandpiper.mask.fake.AddressMask;
import dev.sandpiper.mask.fake.Emails;
import dev.sandpiper.mask.fake.Fakes;
import dev.sandpiper.mask.fake.Filler;
import dev.sandpiper.mask.fake.Phones;
import dev.sandpiper.mask.fake.Words;
import dev.sandpiper.mask.keyed.Dice;
import dev.sandpiper.mask.keyed.DiceKey;
import dev.sandpiper.mask.keyed.Transposer;
import dev.sandpiper.mask.recognise.AddressPart;
import dev.sandpiper.mask.recognise.Addresses;
import dev.sandpiper.mask.recognise.Personal;
import dev.sandpiper.mask.recognise.Recognition;
import dev.sandpiper.mask.spi.Definition;
import dev.sandpiper.mask.spi.Mask;
import dev.sandpiper.mask.spi.Site;
import dev.sandpiper.mask.text.Dates;
import dev.sandpiper.mask.text.Shapes;
import dev.sandpiper.mask.text.Texts;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import java.time.LocalTime;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a field gets when no rule says otherwise. It fails closed: text is masked unless known to be
 * safe.
 */
public final class DefaultMask {
  static final Definition TYPE =
      Definition.of(
              "default",
              Definition.types(type -> true),
              "Chooses by the field: believable fakes for personal fields, filler for long text, transposition for other text. It keeps the rest.")
          .traits(Trait.values())
          .reads(
              "The parts of an address read each other, and an account's name reads whether it is a person's.")
          .example(Definition.textField("Email", FieldType.EMAIL, 80), "ann.lee@acme.example")
          .createdBy(settings -> site -> verdict(site).masked() ? masking(site) : Keep.MASK);

  /** Standard text fields that only the platform's own words fit in. */
  private static final Set<String> TECHNICAL =
      Set.of(
          "contenttype",
          "filetype",
          "fileextension",
          "sobjecttype",
          "currencyisocode",
          "namespaceprefix",
          "relationobjecttype",
          "versionnumber");

  private static final Set<String> FILE_NAMES =
      Set.of("attachment.name", "contentversion.pathonclient", "document.name");
  private static final Pattern LOOSE_DATE =
      Pattern.compile("\\d\\d?([./-])\\d\\d?\\1((?:19|20)\\d\\d)");
  private static final int ROOM_FOR_PREFIXED_PHONE = 30;

  /** Whether the default masks a field, and why, in a few words. */
  public record Verdict(boolean masked, String reason) {}

  private DefaultMask() {}

  public static Verdict verdict(Site site) {
    Field field = site.source();
    Recognition recognition = site.recognition();
    if (field.type().isId()) {
      return new Verdict(false, "Id or lookup");
    }
    if (recognition != null) {
      return new Verdict(true, "Personal");
    }
    if (site.layout().addresses().maskedPart(field).isPresent()) {
      return new Verdict(true, "Follows its address");
    }
    if (site.harmless()) {
      return new Verdict(false, "Only dates, booleans, Ids or short numbers");
    }
    if (field.is(FieldFlag.AUTO_NUMBER)
        || (TECHNICAL.contains(Names.fold(field.name())) && !field.is(FieldFlag.UNTYPED))) {
      return new Verdict(false, "Set by the platform");
    }

    return field.type().isFreeText()
        ? new Verdict(true, "Free text")
        : new Verdict(false, "Neither free text nor personal");
  }

  /** The default for a field that is to be masked, personal or not. */
  static Mask masking(Site site) {
    FieldType type = site.field().type();
    Optional<AddressPart> part = site.layout().addresses().maskedPart(site.source());
    if (part.isPresent()
        && !site.isKey()
        && (!type.isPicklist() || Addresses.isCodePicklist(site.field()))) {
      return new AddressMask(site, site.words(), part.get());
    }
    return switch (type) {
      case BASE64 -> FilePlaceholder.bind(site);
      case ADDRESS, LOCATION, ID, REFERENCE -> Nullify.MASK;
      case PICKLIST, MULTIPICKLIST -> PicklistSkew.orTransposed(site);
      case BOOLEAN -> Fakes.coin(site);
      case DATE, DATETIME -> lifeDate(site);
      case TIME -> time(site);
      case INT, LONG, DOUBLE, CURRENCY, PERCENT -> Transpose.bind(site);
      default -> site.isKey() ? key(site) : text(site);
    };
  }

  private static Personal sort(Site site) {
    Recognition recognition = site.recognition();
    if (site.field().type() == FieldType.EMAIL) {
      return Personal.EMAIL;
    }
    return recognition == null ? Personal.SENSITIVE : recognition.sort();
  }

  private static Mask key(Site site) {
    Mask permuted = Transpose.bind(site);
    Mask email = Fakes.email(site);
    Transposer transposer = site.transposer();
    if (sort(site) == Personal.PHONE && site.room() >= ROOM_FOR_PREFIXED_PHONE) {
      return permuted.doing((value, row) -> Phones.unreachable(transposer.text(value)));
    }
    if (!email.oneToOne()) {
      return permuted;
    }
    return sort(site) == Personal.EMAIL
        ? email
        : permuted.doing(
            (value, row) -> (Shapes.isEmail(value) ? email : permuted).apply(value, row));
  }

  private static Mask text(Site site) {
    Words words = site.words();
    if (FILE_NAMES.contains(Names.fold(site.subject()))) {
      return FileNameSkew.DEFAULT.bind(site);
    }
    return switch (sort(site)) {
      case EMAIL -> Fakes.email(site);
      case PHONE -> Fakes.phone(site, words);
      case FIRST_NAME, LAST_NAME, FULL_NAME -> Fakes.name(site, words, sort(site));
      case COMPANY -> company(site);
      case BIRTH_DATE -> lifeDate(site);
      case IP_ADDRESS -> Fakes.listed(site, words, "ipv4");
      case CARD -> Fakes.card(site);
      case IBAN -> Fakes.iban(site);
      case IDENTIFIER -> Transpose.bind(site);
      default -> otherText(site);
    };
  }

  /** A person account's name is its person's. */
  private static Mask company(Site site) {
    Mask company = Fakes.listed(site, site.words(), "company-name");
    int lastName = site.source().named("Name") ? site.layout().indexOf("LastName") : -1;
    Mask person = Fakes.name(site, site.words(), Personal.FULL_NAME);
    return (value, row) ->
        (Objects.toString(row.original(lastName), "").isBlank() ? company : person)
            .apply(value, row);
  }

  /** Only ever earlier: with no clock to ask, that is how nobody is born in the future. */
  private static Mask lifeDate(Site site) {
    DiceKey key = site.dice("life-date");
    Transposer transposer = site.transposer();
    return (value, row) -> {
      Dice dice = key.roll(Texts.cut(value, Dates.LENGTH));
      return Dates.plusDays(value, -dice.between(30, 730))
          .orElseGet(
              () -> {
                Matcher loose = LOOSE_DATE.matcher(value);
                // Neither number passes 12, so the date is valid whichever of them is the month.
                return loose.matches()
                    ? String.join(
                        loose.group(1),
                        twoDigits(dice),
                        twoDigits(dice),
                        String.valueOf(Integer.parseInt(loose.group(2)) - dice.between(1, 2)))
                    : transposer.text(value);
              });
    };
  }

  private static String twoDigits(Dice dice) {
    return String.valueOf(101 + dice.below(12)).substring(1);
  }

  private static Mask time(Site site) {
    DiceKey key = site.dice("time");
    return (value, row) ->
        LocalTime.parse(value.replace("Z", ""))
            .plusMinutes(key.roll(value).between(1, 24 * 60 - 1))
            .toString();
  }

  /** An e-mail address or phone number gets the same fake in whichever field it stands. */
  private static Mask otherText(Site site) {
    Mask email = Fakes.email(site);
    Mask phone = Fakes.phone(site, site.words());
    Mask rest =
        switch (site.field().type()) {
          case URL -> Fakes.listed(site, site.words(), "company-url");
          case TEXTAREA -> filler(site);
          default -> scrambled(site);
        };
    return (value, row) ->
        (Shapes.isEmail(value) ? email : Shapes.isPhone(value) ? phone : rest).apply(value, row);
  }

  /** Scrambling an address within a text could make one that somebody has. */
  private static Mask scrambled(Site site) {
    Transposer transposer = site.transposer();
    Emails emails = new Emails(site);
    return (value, row) -> {
      if (value.indexOf('@') < 0) {
        return transposer.text(value);
      }
      StringBuilder text = new StringBuilder();
      int end = 0;
      for (Matcher address = Shapes.EMAIL.matcher(value); address.find(); end = address.end()) {
        text.append(transposer.text(value.substring(end, address.start())));
        String fake = emails.fake(address.group(), Integer.MAX_VALUE);
        text.append(
            fake.length() <= site.room() - text.length()
                ? fake
                : transposer.text(address.group().replace('@', '.')));
      }
      return text + transposer.text(value.substring(end));
    };
  }

  private static Mask filler(Site site) {
    DiceKey key = site.dice("filler");
    boolean rich = site.field().is(FieldFlag.RICH_TEXT) && site.room() > "<p></p>".length();
    int room = rich ? site.room() - "<p></p>".length() : site.room();
    return (value, row) -> {
      Dice dice = key.roll(value);
      String text =
          Words.another(
              value,
              room,
              () ->
                  Filler.ofLength(
                      site.words(), dice, Math.min(room, Math.max(12, value.length()))));
      return rich ? "<p>" + text + "</p>" : text;
    };
  }
}
