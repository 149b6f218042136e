package dev.sandpiper.files.tree;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sandpiper.files.table.DataFile;
import dev.sandpiper.files.table.TextFile;
import dev.sandpiper.model.RefusedException;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** A plan or a data file of {@code sf data tree}, read one entry at a time. */
public record JsonFile(DataFile file, @Nullable Charset encoding) {
  /** What a JSON file holds. */
  public enum Content {
    PLAN,
    RECORDS,
    OTHER
  }

  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .build();

  private interface Parse<T> {
    T from(JsonParser parser) throws IOException;
  }

  public Content content() {
    return parse(
        parser -> {
          if (!enterEntries(parser)) {
            return Content.OTHER;
          }
          if (parser.getParsingContext().getNestingDepth() > 1) {
            return Content.RECORDS;
          }
          if (parser.nextToken() != JsonToken.START_OBJECT) {
            return Content.OTHER;
          }
          JsonNode first = JSON.readTree(parser);
          return first.has("attributes")
              ? Content.RECORDS
              : first.has("sobject") ? Content.PLAN : Content.OTHER;
        });
  }

  /** Streams a plan's steps or a data file's records, each with the line that it starts on. */
  void entries(ObjLongConsumer<JsonNode> entries) {
    parse(
        parser -> {
          if (!enterEntries(parser)) {
            throw file.refusal(
                1, "there is no \"records\" list. A tree file has the form {\"records\": [...]}.");
          }
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            long line = parser.currentTokenLocation().getLineNr();
            if (parser.currentToken() != JsonToken.START_OBJECT) {
              throw file.refusal(line, "this entry is not a JSON object. Remove it.");
            }
            entries.accept(JSON.readTree(parser), line);
          }
          while (!parser.getParsingContext().inRoot()) {
            parser.nextToken();
          }
          if (parser.nextToken() != null) {
            throw file.refusal(
                parser.currentTokenLocation().getLineNr(),
                "more follows the end of the JSON. Move it to a file of its own.");
          }
          return file;
        });
  }

  private static boolean enterEntries(JsonParser parser) throws IOException {
    if (parser.nextToken() == JsonToken.START_ARRAY) {
      return true;
    }
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      boolean records = parser.currentName().equalsIgnoreCase("records");
      if (parser.nextToken() == JsonToken.START_ARRAY && records) {
        return true;
      }
      parser.skipChildren();
    }
    return false;
  }

  private <T> T parse(Parse<T> parse) {
    try (JsonParser parser =
        encoding == null
            ? JSON.createParser(file.open())
            : JSON.createParser(new TextFile(file, encoding).open())) {
      return parse.from(parser);
    } catch (JsonProcessingException e) {
      if (String.valueOf(e.getOriginalMessage()).contains("UTF-8")) {
        throw undecodable();
      }
      // The parser's own message quotes the text, so it is not kept as the cause.
      JsonLocation at = Objects.requireNonNullElse(e.getLocation(), JsonLocation.NA);
      throw file.refusal(
          Math.max(1, at.getLineNr()),
          e instanceof StreamConstraintsException
              ? "this passes the limit of 20,000,000 characters in a text, 1,000 digits in a number or 1,000 levels of nesting."
              : "this is not valid JSON. Look for a missing comma, quote or bracket, a key that occurs twice, or a file cut short.");
    } catch (CharacterCodingException | CharConversionException e) {
      throw undecodable();
    } catch (IOException e) {
      throw DataFile.unreadable(file.path(), e);
    }
  }

  private RefusedException undecodable() {
    return new TextFile(file, Objects.requireNonNullElse(encoding, StandardCharsets.UTF_8))
        .undecodable();
  }
}
