package io.puzzleq.solver.internal.search;

import java.util.Arrays;

/**
 * Two parity classes whose patterns together fix a solution. Each class gets coordinates of its own: a pattern's low bits
 * belong to that class alone, and its high bits are shared, which means that both classes' patterns must agree on them.
 */
final class ParityClassPair {
    /**
     * One of the two classes.
     *
     * @param cells its cells, with signatures in the class's own coordinates
     * @param choiceOfBit what each bit of a pattern adds to the choice; shared bits count for the first class only
     * @param signatureOfBit a choice sets a bit of the pattern if it has an odd overlap with that bit's signature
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

    ParityClassPair(CellGroups firstCells, CellGroups secondCells) {
        WordBasis firstSpan = WordBasis.spanning(firstCells);
        WordBasis secondSpan = WordBasis.spanning(secondCells);
        WordBasis shared = intersection(firstSpan, secondSpan);
        WordBasis all = new WordBasis();
        extend(all, shared);
        extend(all, firstSpan);
        int firstEnd = all.rank();
        extend(all, secondSpan);
        first = member(firstCells, all, shared.rank(), shared.rank(), firstEnd, true);
        second = member(secondCells, all, shared.rank(), firstEnd, all.rank(), false);
    }

    static int jointRank(CellGroups first, CellGroups second) {
        WordBasis basis = WordBasis.spanning(first);
        extend(basis, WordBasis.spanning(second));
        return basis.rank();
    }

    private static void extend(WordBasis basis, WordBasis by) {
        for (int i = 0; i < by.rank(); i++) {
            basis.add(by.get(i));
        }
    }

    private static WordBasis intersection(WordBasis first, WordBasis second) {
        WordBasis joint = new WordBasis();
        extend(joint, first);
        WordBasis shared = new WordBasis();
        for (int i = 0; i < second.rank(); i++) {
            if (!joint.add(second.get(i))) {
                shared.add(joint.sum(joint.coordinates(second.get(i)) & lowBits(first.rank())));
            }
        }
        return shared;
    }

    private static Member member(
            CellGroups cells, WordBasis all, int sharedBits, int from, int to, boolean ownsShared) {
        int ownBits = to - from;
        CellGroups local = new CellGroups();
        local.baseWeight = cells.baseWeight;
        cells.forEach((signature, delta) -> {
            long coordinates = all.coordinates(signature);
            local.add(coordinates >>> from & lowBits(ownBits) | (coordinates & lowBits(sharedBits)) << ownBits, delta);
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
