package io.puzzleq.e2e.cluster;

import java.util.List;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;

/** Makes a broker answer as MSK Serverless does when it is asked to describe itself. */
public final class NoDescribeAuthorizer extends StandardAuthorizer {
    @Override
    public List<AuthorizationResult> authorize(AuthorizableRequestContext request, List<Action> actions) {
        if (request.requestType() == ApiKeys.DESCRIBE_CONFIGS.id
                && actions.stream()
                        .anyMatch(action -> action.resourcePattern().resourceType() == ResourceType.CLUSTER)) {
            throw new InvalidRequestException("brokers can't be described");
        }
        return super.authorize(request, actions);
    }
}
