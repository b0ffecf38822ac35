package io.puzzleq.e2e.cluster;

import java.util.List;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;

/** An authentication plugin like a cloud provider's, which supplies a password that is in no properties file. */
public final class PluginLogin implements AuthenticateCallbackHandler {
    static final String PASSWORD = "from-the-plugin";

    @Override
    public void handle(Callback[] callbacks) {
        for (Callback callback : callbacks) {
            if (callback instanceof NameCallback name) {
                name.setName("app");
            } else if (callback instanceof PasswordCallback password) {
                password.setPassword(PASSWORD.toCharArray());
            }
        }
    }

    @Override
    public void configure(Map<String, ?> configs, String mechanism, List<AppConfigurationEntry> entries) {}

    @Override
    public void close() {}
}
