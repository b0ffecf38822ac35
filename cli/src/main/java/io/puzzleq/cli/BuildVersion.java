package io.puzzleq.cli;

import picocli.CommandLine;

/** The version of this build, from its jar's manifest. */
final class BuildVersion implements CommandLine.IVersionProvider {
    static String number() {
        return String.valueOf(BuildVersion.class.getPackage().getImplementationVersion());
    }

    @Override
    public String[] getVersion() {
        return new String[] {"puzzleq " + number()};
    }
}
