package io.puzzleq.solver.internal.search;

import java.util.Arrays;

/**
 * Two classes of cells whose patterns together fix a solution, in coordinates that suit them: each class's pattern has
 * its own bits low, and the bits that the two must agree on high.
 */
final class ClassPair {
    /**
     * One of the two classes.
     *
     * @param cells with signatures in the pattern's coordinates
     * @param choiceOfBit what each bit of a pattern adds to the choice; shared bits count for the first class only
     * @param signatureOfBit which choices set each bit: those that overlap it oddly
     */
    record Member(CellGroups cells, int rank, int ownBits, long[] choiceOfBit, long[] signatureOfBit) {
        long shared(int pattern) {
            return Integer.toUnsignedLong(pattern) >>> ownBits;
        }

        long pattern(long choice) {
            long pattern = 0;
            for (int bit = 0; bit < rank; bit++) {
                pattern |= (long) (Long.bitCount(signatureOfBit[bit] & choice) & 1) << bit;
            }
            return pattern;
        }

        long choice(int pattern) {
            long choice = 0;
            for (int rest = pattern; rest != 0; rest &= rest - 1) {
                choice ^= choiceOfBit[Integer.numberOfTrailingZeros(rest)];
            }
            return choice;
        }
    }

    final Member first;
    final Member second;

    ClassPair(CellGroups firstCells, CellGroups secondCells) {
        Basis firstSpan = Basis.spanning(firstCells);
        Basis secondSpan = Basis.spanning(secondCells);
        Basis shared = intersection(firstSpan, secondSpan);
        Basis all = new Basis();
        extend(all, shared);
        extend(all, firstSpan);
        int firstEnd = all.rank();
        extend(all, secondSpan);
        first = member(firstCells, all, shared.rank(), shared.rank(), firstEnd, true);
        second = member(secondCells, all, shared.rank(), firstEnd, all.rank(), false);
    }

    static int jointRank(CellGroups first, CellGroups second) {
        Basis basis = Basis.spanning(first);
        extend(basis, Basis.spanning(second));
        return basis.rank();
    }

    private static void extend(Basis basis, Basis by) {
        for (int i = 0; i < by.rank(); i++) {
            basis.add(by.get(i));
        }
    }

    private static Basis intersection(Basis first, Basis second) {
        Basis joint = new Basis();
        extend(joint, first);
        Basis shared = new Basis();
        for (int i = 0; i < second.rank(); i++) {
            if (!joint.add(second.get(i))) {
                shared.add(joint.sum(joint.coordinates(second.get(i)) & lowBits(first.rank())));
            }
        }
        return shared;
    }

    private static Member member(CellGroups cells, Basis all, int sharedBits, int from, int to, boolean ownsShared) {
        int ownBits = to - from;
        CellGroups local = new CellGroups();
        local.baseWeight = cells.baseWeight;
        cells.forEach((signature, surplus) -> {
            long coordinates = all.coordinates(signature);
            local.add(
                    coordinates >>> from & lowBits(ownBits) | (coordinates & lowBits(sharedBits)) << ownBits, surplus);
        });
        long[] choiceOfBit = new long[ownBits + sharedBits];
        for (int bit = 0; bit < (ownsShared ? choiceOfBit.length : ownBits); bit++) {
            choiceOfBit[bit] = all.dual(bit < ownBits ? from + bit : bit - ownBits);
        }
        long[] signatureOfBit = new long[choiceOfBit.length];
        Arrays.setAll(signatureOfBit, bit -> all.get(bit < ownBits ? from + bit : bit - ownBits));
        return new Member(local, choiceOfBit.length, ownBits, choiceOfBit, signatureOfBit);
    }

    private static long lowBits(int count) {
        return (1L << count) - 1;
    }
}
