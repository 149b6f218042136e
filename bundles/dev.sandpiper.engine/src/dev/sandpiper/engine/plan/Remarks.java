package dev.sandpiper.engine.plan;

import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.model.Finding;
import java.util.List;
import java.util.stream.Stream;

/** What a plan says first, of matters that lie outside its template and its ends. */
@FunctionalInterface
public interface Remarks {
  List<Finding> on(RunRequest request, Reading from, Destination to, Scope scope, Storage storage);

  default Remarks and(Remarks more) {
    return (request, from, to, scope, storage) ->
        Stream.concat(
                on(request, from, to, scope, storage).stream(),
                more.on(request, from, to, scope, storage).stream())
            .toList();
  }
}
