package dev.sandpiper.practice.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.data.Values;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.practice.save.Operation;
import dev.sandpiper.practice.save.ParentKey;
import dev.sandpiper.practice.save.SaveResult;
import dev.sandpiper.practice.save.Submitted;
import dev.sandpiper.practice.save.WriteCall;
import dev.sandpiper.practice.store.ApiException;
import dev.sandpiper.practice.store.Store;
import dev.sandpiper.practice.store.Table;
import dev.sandpiper.practice.wire.Json;
import dev.sandpiper.practice.wire.JsonRecords;
import dev.sandpiper.practice.wire.Request;
import dev.sandpiper.practice.wire.Response;
import dev.sandpiper.practice.wire.Routes;
import dev.sandpiper.practice.wire.Services;
import dev.sandpiper.soql.Result;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One row at a time: {@code sobjects/Type/Id}, its external Ids and its file bodies. */
final class RowResources {
  private final Services services;
  private final Store store;

  RowResources(Services services) {
    this.services = services;
    store = services.store();
  }

  void addTo(Routes routes) {
    routes
        .add("POST", "/sobjects/*", call -> save(call, Operation.INSERT, Field.ID, body(call)))
        .add("GET", "/sobjects/*/*", call -> read(call, call.name(1)))
        .add(
            "PATCH",
            "/sobjects/*/*",
            call ->
                save(call, Operation.UPDATE, Field.ID, keyed(body(call), Field.ID, call.name(1))))
        .add(
            "DELETE",
            "/sobjects/*/*",
            call ->
                save(
                    call,
                    Operation.DELETE,
                    Field.ID,
                    Submitted.ofId(table(call).name(), call.name(1))))
        .add(
            "GET",
            "/sobjects/*/*/*",
            call -> table(call).has(call.name(1)) ? readByKey(call) : fileBody(call))
        .add(
            "PATCH",
            "/sobjects/*/*/*",
            call ->
                save(
                    call,
                    Operation.UPSERT,
                    key(call).name(),
                    keyed(body(call), call.name(1), call.name(2))));
  }

  private Response read(Routes.Call call, String id) {
    ObjectType object = store.catalog().visible().requireObject(table(call).name());
    String asked = call.request().parameter("fields");
    String fields =
        asked.isEmpty()
            ? object.fields().stream().map(Field::name).collect(Collectors.joining(","))
            : asked;
    Result record =
        services
            .queries()
            .retrieve(object, fields, List.of(id))
            .get(0)
            .orElseThrow(ApiException::notFound);
    return Response.of(
        200, Json.TYPE, out -> out.write(new JsonRecords(call.version(), false).write(record)));
  }

  private Response readByKey(Routes.Call call) {
    Table table = table(call);
    Field key = key(call);
    table.index(store.database(), key.name());
    List<String> ids =
        store
            .database()
            .read(
                sql ->
                    table.idsWhere(
                        sql, key.name(), Values.parse(key.type(), call.name(2)).orElse(""), 100));
    if (ids.isEmpty()) {
      throw ApiException.notFound();
    }
    return ids.size() == 1 ? read(call, ids.get(0)) : choices(call, ids);
  }

  private Response choices(Routes.Call call, List<String> ids) {
    JsonRecords records = new JsonRecords(call.version(), false);
    return Response.json(
        300, Json.texts(ids.stream().map(id -> records.url(table(call).name(), id)).toList()));
  }

  private Response fileBody(Routes.Call call) {
    Table table = table(call);
    int column = store.catalog().visibleColumn(table, call.name(2));
    String id = Ids.widen(call.name(1));
    if (column < 0
        || table.fields().get(column).type() != FieldType.BASE64
        || !store.database().read(sql -> table.isLive(sql, id)).orElse(false)) {
      throw ApiException.notFound();
    }
    String base64 =
        store
            .database()
            .read(sql -> table.value(sql, id, call.name(2)))
            .orElseThrow(ApiException::notFound);
    return Response.of(
        200, "application/octetstream", out -> out.write(Base64.getDecoder().decode(base64)));
  }

  private Response save(Routes.Call call, Operation operation, String key, Submitted row) {
    call.request().aboutToWrite();
    SaveResult result =
        services.writes().save(new WriteCall(operation, key, List.of(row), Set.of())).get(0);
    RowError error = result.error();
    if (error != null) {
      return error.code().equals("DUPLICATE_EXTERNAL_ID") ? readByKey(call) : failure(error);
    }
    ObjectNode saved =
        Json.object()
            .put("id", result.id())
            .put("success", true)
            .set("errors", Json.texts(List.of()));
    if (operation == Operation.UPSERT) {
      saved.put("created", result.created());
    }
    if (result.created()) {
      return Response.json(201, saved)
          .with("Location", new JsonRecords(call.version(), false).url(row.object(), result.id()));
    }
    return operation == Operation.UPSERT ? Response.json(saved) : Response.empty(204);
  }

  private static Response failure(RowError error) {
    String code =
        error.code().equals("INVALID_TYPE_ON_FIELD_IN_RECORD") ? "JSON_PARSER_ERROR" : error.code();
    ObjectNode body = Json.object().put("message", error.message()).put("errorCode", code);
    if (!code.equals("INVALID_FIELD")) {
      body.set("fields", Json.texts(error.fields()));
    }
    boolean gone =
        code.equals("ENTITY_IS_DELETED")
            || code.equals("INVALID_CROSS_REFERENCE_KEY") && error.fields().isEmpty();
    return Response.json(gone ? 404 : 400, Json.array(Stream.of(body)));
  }

  private Submitted body(Routes.Call call) {
    Request request = call.request();
    return JsonRecords.read(
        table(call).name(),
        request.header("Content-Type").startsWith("multipart/form-data")
            ? Multipart.record(request)
            : Json.read(request.body()),
        services.settings());
  }

  private static Submitted keyed(Submitted row, String key, String value) {
    if (row.value(key) != null) {
      throw new ApiException(
          "INVALID_FIELD", "The " + key + " field should not be specified in the sobject data.");
    }
    return row.with(key, value);
  }

  private Field key(Routes.Call call) {
    return ParentKey.keyField(store.catalog(), table(call), call.name(1))
        .orElseThrow(
            () ->
                new ApiException(
                    404,
                    "NOT_FOUND",
                    "Provided external ID field does not exist or is not accessible: "
                        + call.name(1)));
  }

  private Table table(Routes.Call call) {
    return store.catalog().table(call.name(0)).orElseThrow(ApiException::notFound);
  }
}
