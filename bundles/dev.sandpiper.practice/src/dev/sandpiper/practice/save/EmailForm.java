package dev.sandpiper.practice.save;

/** What passes for an e-mail address. A pattern for it took a twentieth of a contact's save. */
final class EmailForm {
  private static final String LOCAL_SIGNS = ".!#$%&'*/=?^_+`{|}~-";
  private static final String DOMAIN_SIGNS = ".-";

  private EmailForm() {}

  static boolean matches(String text) {
    int at = text.indexOf('@');
    int lastDot = text.lastIndexOf('.');
    return at > 0
        && lastDot > at
        && text.charAt(at + 1) != '.'
        && text.codePointCount(lastDot + 1, text.length()) >= 2
        && spelled(text, 0, at, LOCAL_SIGNS)
        && spelled(text, at + 1, text.length(), DOMAIN_SIGNS);
  }

  private static boolean spelled(String text, int from, int to, String signs) {
    for (int i = from; i < to; i += Character.charCount(text.codePointAt(i))) {
      int c = text.codePointAt(i);
      if (!Character.isLetterOrDigit(c) && signs.indexOf(c) < 0) {
        return false;
      }
    }
    return true;
  }
}
