package io.puzzleq.kafka.topic;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Settings that can't work, or that would break the guarantee. The message never holds a secret. */
public final class InvalidSettingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final @Nullable String setting;

    public InvalidSettingException(String message) {
        super(message);
        setting = null;
    }

    /**
     * @param setting in camel case
     * @param predicate goes on from the setting's name, as in "is at least 1"
     */
    public InvalidSettingException(String setting, String predicate) {
        super(predicate);
        this.setting = setting;
    }

    /** @param spelling gives a setting's name as the user knows it */
    public String describe(UnaryOperator<String> spelling) {
        return (setting == null ? "" : spelling.apply(setting) + " ") + super.getMessage();
    }

    @Override
    public String getMessage() {
        return describe(name -> name);
    }
}
