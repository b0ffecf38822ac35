package io.puzzleq.jobs.options;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The type of the values in an array or an image.
 *
 * @param letter NumPy's: b for booleans, i and u for signed and unsigned integers, and f for floats
 */
public record ValueType(char letter, int bytes, ByteOrder order) {
    public static final ValueType UINT8 = new ValueType('u', 1, ByteOrder.LITTLE_ENDIAN);
    public static final ValueType FLOAT64 = new ValueType('f', 8, ByteOrder.LITTLE_ENDIAN);

    private static final Pattern NAME =
            Pattern.compile("([<>|=]?)(?:(b(?=1)|[iu]|f(?!1))([1248])|(u?int|float(?!8))(8|16|32|64)|bool)");

    /** Takes NumPy's names, such as {@code uint16} and {@code >u2}. Returns null for any other text. */
    public static @Nullable ValueType parse(String text) {
        Matcher name = NAME.matcher(text.toLowerCase(Locale.ROOT));
        if (!name.matches()) {
            return null;
        }
        ByteOrder order = name.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        return name.group(2) != null
                ? new ValueType(name.group(2).charAt(0), Integer.parseInt(name.group(3)), order)
                : name.group(4) != null
                        ? new ValueType(name.group(4).charAt(0), Integer.parseInt(name.group(5)) / Byte.SIZE, order)
                        : new ValueType('b', 1, order);
    }

    public ValueType in(ByteOrder other) {
        return new ValueType(letter, bytes, other);
    }

    /** Reads the next value from a buffer that has this type's byte order. */
    public double next(ByteBuffer values) {
        if (letter == 'f') {
            return bytes == 8 ? values.getDouble() : bytes == 4 ? values.getFloat() : half(values.getShort());
        }
        return valueOf(
                switch (bytes) {
                    case 1 -> values.get();
                    case 2 -> values.getShort();
                    case 4 -> values.getInt();
                    default -> values.getLong();
                });
    }

    /** Interprets the bits of an integer, which were read as a signed one. For booleans, any byte but 0 is true. */
    public double valueOf(long signed) {
        if (letter == 'b') {
            return signed == 0 ? 0 : 1;
        }
        return letter == 'u' && signed < 0 ? signed + Math.scalb(1.0, Byte.SIZE * bytes) : signed;
    }

    private static double half(short bits) {
        int exponent = bits >> 10 & 31;
        int fraction = bits & 1023;
        double special = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        double size = exponent == 31
                ? special
                : Math.scalb((double) (exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
        return bits < 0 ? -size : size;
    }

    /** Rounds a number as NumPy does before it compares an array of this type with it. */
    public double round(double number) {
        if (letter != 'f' || bytes == 8) {
            return number;
        }
        double stepOfHalf = Math.scalb(1.0, Math.max(Math.getExponent(number), -14) - 10);
        double half = Math.rint(number / stepOfHalf) * stepOfHalf;
        return bytes == 4 ? (float) number : Math.abs(half) > 65_504 ? number * Double.POSITIVE_INFINITY : half;
    }

    @Override
    public String toString() {
        return letter == 'b' ? "bool" : (letter == 'f' ? "float" : letter == 'u' ? "uint" : "int") + Byte.SIZE * bytes;
    }
}
