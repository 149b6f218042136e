package dev.sandpiper.ui.hub.add;

import dev.sandpiper.model.Progress;
import dev.sandpiper.model.org.SignIn;
import dev.sandpiper.salesforce.auth.SignIns;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The ways to sign in to a real org, and what each asks for. */
enum SignInMethod {
  CLI(
      "An org that the sf command knows",
      "Sandpiper asks sf for a token each time, and stores none."),
  BROWSER(
      "An org, by signing in through the browser",
      "Needs an external client app in the org with the callback URL http://localhost:"
          + SignIns.BROWSER_PORT
          + "/OauthRedirect. The refresh token goes to this computer's keychain.",
      Input.URL,
      Input.CLIENT_ID),
  AUTH_URL(
      "An org, by its SFDX auth URL",
      "The command sf org auth show-sfdx-auth-url prints it. It is as good as a password, and goes to this computer's keychain.",
      Input.AUTH_URL),
  JWT(
      "An org, by JWT bearer",
      "For an app that holds your certificate. The key file is read at each sign-in and never copied.",
      Input.URL,
      Input.CLIENT_ID,
      Input.USERNAME,
      Input.KEY_FILE),
  CLIENT_CREDENTIALS(
      "An org, by client credentials",
      "For an app with a run-as user. It needs the org's My Domain address. The secret goes to this computer's keychain.",
      Input.URL,
      Input.CLIENT_ID,
      Input.CLIENT_SECRET),
  TOKEN(
      "An org, by a token in an environment variable",
      "Only the variable's name is stored. It must be set before Sandpiper starts.",
      Input.URL,
      Input.VARIABLE);

  /** One thing to type. */
  enum Input {
    URL("Address", "acme.my.salesforce.com"),
    CLIENT_ID("Consumer key", "From the app's OAuth settings"),
    CLIENT_SECRET("Consumer secret", ""),
    AUTH_URL("Auth URL", "force://…"),
    USERNAME("Username", ""),
    KEY_FILE("Private key file", "server.key"),
    VARIABLE("Variable", "SF_ACCESS_TOKEN");

    final String label;
    final String prompt;

    Input(String label, String prompt) {
      this.label = label;
      this.prompt = prompt;
    }

    boolean secret() {
      return this == CLIENT_SECRET || this == AUTH_URL;
    }
  }

  private final String label;
  private final String help;
  private final List<Input> inputs;

  SignInMethod(String label, String help, Input... inputs) {
    this.label = label;
    this.help = help;
    this.inputs = List.of(inputs);
  }

  /** The way in which a sign-in was made. A refresh token is renewed through the browser. */
  static SignInMethod of(SignIn signIn) {
    if (signIn instanceof SignIn.RefreshToken) {
      return BROWSER;
    }
    if (signIn instanceof SignIn.Jwt) {
      return JWT;
    }
    if (signIn instanceof SignIn.ClientCredentials) {
      return CLIENT_CREDENTIALS;
    }
    return signIn instanceof SignIn.TokenVariable ? TOKEN : CLI;
  }

  /** What was typed for a sign-in, but for its secrets. */
  static Map<Input, String> inputsOf(SignIn signIn) {
    if (signIn instanceof SignIn.RefreshToken token) {
      return Map.of(Input.URL, token.url().toString(), Input.CLIENT_ID, token.clientId());
    }
    if (signIn instanceof SignIn.Jwt jwt) {
      return Map.of(
          Input.URL,
          jwt.url().toString(),
          Input.CLIENT_ID,
          jwt.clientId(),
          Input.USERNAME,
          jwt.username(),
          Input.KEY_FILE,
          jwt.keyFile());
    }
    if (signIn instanceof SignIn.ClientCredentials client) {
      return Map.of(Input.URL, client.url().toString(), Input.CLIENT_ID, client.clientId());
    }
    if (signIn instanceof SignIn.TokenVariable token) {
      return Map.of(Input.URL, token.url().toString(), Input.VARIABLE, token.variable());
    }
    return signIn instanceof SignIn.SalesforceCli cli
        ? Map.of(Input.USERNAME, cli.username())
        : Map.of();
  }

  String label() {
    return label;
  }

  String help() {
    return help;
  }

  List<Input> inputs() {
    return inputs;
  }

  SignIn signIn(
      SignIns signIns, Function<Input, String> typed, Consumer<URI> browser, Progress progress) {
    return switch (this) {
      case CLI -> signIns.cli(typed.apply(Input.USERNAME));
      case BROWSER ->
          signIns.browser(
              typed.apply(Input.URL),
              typed.apply(Input.CLIENT_ID),
              SignIns.BROWSER_PORT,
              browser,
              progress);
      case AUTH_URL -> signIns.authUrl(typed.apply(Input.AUTH_URL));
      case JWT ->
          signIns.jwt(
              typed.apply(Input.URL),
              typed.apply(Input.CLIENT_ID),
              typed.apply(Input.USERNAME),
              Path.of(typed.apply(Input.KEY_FILE)));
      case CLIENT_CREDENTIALS ->
          signIns.clientCredentials(
              typed.apply(Input.URL),
              typed.apply(Input.CLIENT_ID),
              typed.apply(Input.CLIENT_SECRET));
      case TOKEN -> signIns.tokenVariable(typed.apply(Input.URL), typed.apply(Input.VARIABLE));
    };
  }
}
