package io.puzzleq.kafka.topic;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A setting can't work, or would break the guarantee. The message never holds a secret. */
public final class InvalidSettingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final @Nullable String setting;

    public InvalidSettingException(String message) {
        super(message);
        setting = null;
    }

    /**
     * @param setting its name in camel case
     * @param predicate the rest of the sentence after the name, such as "is at least 1"
     */
    public InvalidSettingException(String setting, String predicate) {
        super(predicate);
        this.setting = setting;
    }

    /** @param spelling turns the name into what the user typed, such as a flag */
    public String describe(UnaryOperator<String> spelling) {
        return (setting == null ? "" : spelling.apply(setting) + " ") + super.getMessage();
    }

    @Override
    public String getMessage() {
        return describe(name -> name);
    }
}
