package dev.sandpiper.workspace.job;

import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The workspace's schedules. Editing one and firing it never write over each other. */
public final class ScheduleStore {
  private final Database database;

  public ScheduleStore(Database database) {
    this.database = database;
  }

  public List<SavedSchedule> list() {
    return database.list("SELECT * FROM schedules ORDER BY name", ScheduleStore::saved);
  }

  public Optional<SavedSchedule> find(String name) {
    return database.first("SELECT * FROM schedules WHERE name = ?", ScheduleStore::saved, name);
  }

  /** Adds a schedule, or replaces the one of its name. */
  public void save(Schedule schedule, Approval approval, Instant settled) {
    Recurrence when = schedule.recurrence();
    database.update(
        """
        INSERT INTO schedules (name, file, every, first_time, last_day, zone, overrides, attempts, mail_to, approval, settled)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
        ON CONFLICT DO UPDATE SET (file, every, first_time, last_day, zone, overrides, attempts, mail_to, approval, settled)
          = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, max(settled, ?11))""",
        schedule.name(),
        schedule.file().toString(),
        when.every(),
        when.start().toString(),
        Objects.toString(when.until(), null),
        when.zone().getId(),
        Columns.json(schedule.overrides()),
        schedule.attempts(),
        Columns.json(schedule.mailTo()),
        Columns.json(approval),
        settled);
  }

  /** The times that pass during a pause are not made up for. */
  public void setPaused(String name, boolean paused, Instant now) {
    database.update(
        "UPDATE schedules SET paused = ?1, settled = max(settled, ?2), waiting = '' WHERE name = ?3 AND paused <> ?1",
        paused ? 1 : 0,
        now,
        name);
  }

  public void delete(String name) {
    database.update("DELETE FROM schedules WHERE name = ?", name);
  }

  public void waiting(String name, String why) {
    database.update("UPDATE schedules SET waiting = ? WHERE name = ?", why, name);
  }

  /** Settles every time up to the firing, however many were missed. */
  public void fired(String name, Firing firing) {
    database.update(
        "UPDATE schedules SET firing = ?, settled = max(settled, ?), waiting = '', announced = ? WHERE name = ?",
        Columns.json(firing),
        firing.at(),
        firing.outcome() == null ? 1 : 0,
        name);
  }

  /** The schedules whose last firing has ended, each given out once. */
  public List<SavedSchedule> takeUnannounced() {
    return database.transaction(
        () -> {
          List<SavedSchedule> ended =
              database.list("SELECT * FROM schedules WHERE NOT announced", ScheduleStore::saved);
          database.update("UPDATE schedules SET announced = 1 WHERE NOT announced");
          return ended;
        });
  }

  private static SavedSchedule saved(ResultSet row) throws SQLException {
    String lastDay = row.getString("last_day");
    var recurrence =
        new Recurrence(
            Recurrence.Every.valueOf(row.getString("every")),
            LocalDateTime.parse(row.getString("first_time")),
            lastDay == null ? null : LocalDate.parse(lastDay),
            ZoneId.of(row.getString("zone")));
    return new SavedSchedule(
        new Schedule(
            row.getString("name"),
            Path.of(row.getString("file")),
            recurrence,
            Columns.json(row, "overrides", Overrides.class),
            row.getInt("attempts"),
            List.of(Columns.json(row, "mail_to", String[].class))),
        Columns.json(row, "approval", Approval.class),
        row.getBoolean("paused"),
        Columns.time(row, "settled"),
        row.getString("waiting"),
        row.getString("firing") == null ? null : Columns.json(row, "firing", Firing.class),
        "");
  }
}
