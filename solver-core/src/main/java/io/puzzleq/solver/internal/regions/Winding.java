package io.puzzleq.solver.internal.regions;

/**
 * The directions in which a region winds. The offsets between the copies of the lattice in which it meets itself span a line, a
 * plane or all of space. The vector is the line's direction, or the plane's normal.
 */
record Winding(int rank, long x, long y, long z) {
    private static final Winding EVERY_WAY = new Winding(3, 0, 0, 0);

    /** Adds a direction, which must not be zero. */
    Winding with(long dx, long dy, long dz) {
        if (rank != 1) {
            boolean inPlane = Math.addExact(
                            Math.multiplyExact(x, dx),
                            Math.addExact(Math.multiplyExact(y, dy), Math.multiplyExact(z, dz)))
                    == 0;
            return inPlane ? this : EVERY_WAY;
        }
        long normalX = determinant(y, z, dy, dz);
        long normalY = determinant(z, x, dz, dx);
        long normalZ = determinant(x, y, dx, dy);
        return (normalX | normalY | normalZ) == 0 ? this : new Winding(2, normalX, normalY, normalZ);
    }

    Winding with(Winding other) {
        if (other.rank > rank) {
            return other.with(this);
        }
        if (other.rank == 1) {
            return with(other.x, other.y, other.z);
        }
        boolean samePlane = (determinant(y, z, other.y, other.z)
                        | determinant(z, x, other.z, other.x)
                        | determinant(x, y, other.x, other.y))
                == 0;
        return samePlane ? this : EVERY_WAY;
    }

    private static long determinant(long a, long b, long c, long d) {
        return Math.subtractExact(Math.multiplyExact(a, d), Math.multiplyExact(b, c));
    }
}
