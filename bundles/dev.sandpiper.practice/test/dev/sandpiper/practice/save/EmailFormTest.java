package dev.sandpiper.practice.save;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class EmailFormTest {
  @Test
  void anAddressNeedsALocalPartAndADomainWithAnEnding() {
    assertThat(List.of("a@b.co", "o'lee+x@mail.b-c.example", "zoë@münchen.example"))
        .allMatch(EmailForm::matches);
    assertThat(
            List.of(
                "",
                "@b.co",
                "a@",
                "a.b@co",
                "a@.co",
                "a@.b.co",
                "a@b.c",
                "a@b.co.",
                "a b@c.co",
                "a@b@c.co",
                "a@b_c.co"))
        .noneMatch(EmailForm::matches);
  }
}
