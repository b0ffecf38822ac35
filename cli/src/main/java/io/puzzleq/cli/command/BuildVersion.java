package io.puzzleq.cli.command;

import picocli.CommandLine;

/** The version of this build, from its jar's manifest. */
public final class BuildVersion implements CommandLine.IVersionProvider {
    public static String number() {
        return String.valueOf(BuildVersion.class.getPackage().getImplementationVersion());
    }

    @Override
    public String[] getVersion() {
        return new String[] {"puzzleq " + number()};
    }
}
