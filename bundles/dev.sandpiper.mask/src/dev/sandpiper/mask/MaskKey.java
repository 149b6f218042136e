package dev.sandpiper.mask;

import dev.sandpiper.model.RefusedException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The secret that every mask derives its results from. Whoever has it gets the same results. */
public final class MaskKey {
  private static final String PREFIX = "sandpiper-mask-key-1:";
  private static final String ALGORITHM = "HmacSHA256";
  private static final int BYTES = 32;
  private static final Pattern FORM =
      Pattern.compile(PREFIX + "(\\p{XDigit}{64})-(\\p{XDigit}{8})");

  private static final Pattern NEWER = Pattern.compile("sandpiper-mask-key-(?!1:)\\d+:");

  private final byte[] secret;
  private final ThreadLocal<Mac> macs = ThreadLocal.withInitial(this::newMac);

  private MaskKey(byte[] secret) {
    this.secret = secret;
  }

  public static MaskKey random() {
    byte[] secret = new byte[BYTES];
    new SecureRandom().nextBytes(secret);
    return new MaskKey(secret);
  }

  /** Reads what {@link #export} wrote, even if a mail program has wrapped it. */
  public static MaskKey parse(String text) {
    String line = text.replaceAll("[\\s\\uFEFF]", "");
    if (NEWER.matcher(line).lookingAt()) {
      throw new RefusedException(
          "This mask key was exported by a newer Sandpiper. Update Sandpiper to use it.");
    }
    Matcher form = FORM.matcher(line);
    if (!form.matches()) {
      throw new RefusedException(
          "This is not a mask key. A key is one line that starts with "
              + PREFIX
              + " Export it again and copy all of it.");
    }
    MaskKey key = new MaskKey(HexFormat.of().parseHex(form.group(1)));
    if (!key.id().equalsIgnoreCase(form.group(2))) {
      throw new RefusedException("This mask key was altered on its way. Export it again.");
    }
    return key;
  }

  /** The secret as one line of text, which ends in a check against slips. */
  public String export() {
    return PREFIX + HexFormat.of().formatHex(secret) + "-" + id();
  }

  /** Tells keys apart, and is no secret. */
  public String id() {
    return fingerprint("key-id", "").substring(0, 8);
  }

  /** A keyed hash of 128 bits, in hex. Hashes made for different purposes are unrelated. */
  public String fingerprint(String purpose, String value) {
    Mac mac = macs.get();
    mac.update((purpose.length() + ":" + purpose).getBytes(StandardCharsets.UTF_8));
    return HexFormat.of().formatHex(mac.doFinal(value.getBytes(StandardCharsets.UTF_8)), 0, 16);
  }

  private Mac newMac() {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(secret, ALGORITHM));
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every Java platform has " + ALGORITHM, e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MaskKey key && MessageDigest.isEqual(secret, key.secret);
  }

  @Override
  public int hashCode() {
    return id().hashCode();
  }

  @Override
  public String toString() {
    return "mask key " + id();
  }
}
