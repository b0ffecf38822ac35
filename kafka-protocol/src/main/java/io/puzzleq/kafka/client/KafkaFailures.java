package io.puzzleq.kafka.client;

import io.puzzleq.kafka.topic.InvalidSettingException;
import io.puzzleq.kafka.topic.TopicReplacedException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.InvalidSessionTimeoutException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.InvalidTxnTimeoutException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** Classifies Kafka's failures by what the caller must do next. */
public final class KafkaFailures {
    private KafkaFailures() {}

    /** Whether trying again is pointless until someone changes a setting or a right. */
    public static boolean isFatal(Throwable failure) {
        return hasCause(failure, AuthenticationException.class)
                || hasCause(failure, AuthorizationException.class)
                || hasCause(failure, PolicyViolationException.class)
                || hasCause(failure, UnsupportedVersionException.class)
                || hasCause(failure, InvalidSessionTimeoutException.class)
                || hasCause(failure, InvalidTxnTimeoutException.class)
                || hasCause(failure, InvalidSettingException.class);
    }

    /** Whether the cluster rejected an admin request by its rules. Managed services say so in several ways. */
    public static boolean isPolicyViolation(Throwable failure) {
        return failure instanceof PolicyViolationException
                || failure instanceof InvalidRequestException
                || failure instanceof InvalidPartitionsException
                || failure instanceof UnsupportedVersionException
                || failure.getClass() == InvalidConfigurationException.class; // Its subclasses mean other things.
    }

    public static PolicyViolationException policyViolation(String what, Throwable rule) {
        return new PolicyViolationException(what + ": " + rule.getMessage());
    }

    /** Whether another producer took over the transactional id, or the broker ended the transaction. */
    public static boolean isFenced(Throwable failure) {
        return hasCause(failure, ProducerFencedException.class)
                || hasCause(failure, InvalidProducerEpochException.class)
                || hasCause(failure, InvalidTxnStateException.class);
    }

    public static boolean hasCause(Throwable failure, Class<? extends Throwable> type) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (type.isInstance(cause)) {
                return true;
            }
        }
        return false;
    }

    public static Throwable rootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null ? failure : rootCause(cause);
    }

    /** Describes the failure in one sentence for a user. */
    public static String describe(Throwable failure, String bootstrapServers) {
        if (rootCause(failure) instanceof TopicReplacedException replaced) {
            return String.valueOf(replaced.getMessage());
        }
        if (hasCause(failure, TimeoutException.class)) {
            return "Kafka at " + bootstrapServers + " doesn't answer";
        }
        if (hasCause(failure, RecordTooLargeException.class)) {
            return "Kafka at " + bootstrapServers + " turned down a record as too large";
        }
        return "Kafka at " + bootstrapServers + (isFatal(failure) ? " refuses us: " : ": ")
                + rootCause(failure).getMessage();
    }

    /** Waits with a timeout, because a client whose network thread has died never completes its futures. */
    public static <T> T await(Future<T> future, Duration timeout) {
        try {
            return future.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        } catch (java.util.concurrent.TimeoutException e) {
            throw new TimeoutException("no answer in " + timeout.toSeconds() + " s");
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
